"""What every file of a linear model's weights has in common."""

BIAS = "(bias)"  # the key of the weight that counts whatever the cues are
