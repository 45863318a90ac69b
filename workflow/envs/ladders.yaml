# For conda users: one environment, for Snakemake and for every job.
#     conda env create -f workflow/envs/ladders.yaml && conda activate ladders
name: ladders
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  - pip:
      - -r ../../requirements/run.txt
      - -e ../..
