# Makes this folder a Cython package, so that its files can cimport one another.
