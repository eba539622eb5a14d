"""PAR-RI on word similarity: the fit of theta, and its other forms."""
