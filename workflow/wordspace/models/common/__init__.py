"""What the models share. Every other module or folder of models/ is a model."""
