"""The corpus formats. Each reader turns decoded chunks into visible text with a paragraph on each line."""
