"""`pycards durak match`: two computer players against each other."""
