"""The tables of the pages. A template only says where each one goes."""
