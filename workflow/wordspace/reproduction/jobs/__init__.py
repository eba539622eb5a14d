"""Running a study: the plan of its jobs, their records, and whether its results are current."""
