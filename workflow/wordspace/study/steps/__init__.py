"""What the workflow runs besides the public commands. Each `run` takes its output and the plan's arguments."""
