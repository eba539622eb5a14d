"""Tables, figures, verdicts and pages. All of it is drawn from the files in results/<study>/scores/."""
