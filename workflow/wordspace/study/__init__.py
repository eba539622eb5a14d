"""The typed study, the plan of its jobs, and the steps that the rules call."""
