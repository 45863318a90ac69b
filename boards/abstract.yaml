title: The bare track
source: The abstract board of Neto and Silva (github.com/jpneto/Snakes-Ladders), with no jumps at all.
finish: 100
jumps: {}
