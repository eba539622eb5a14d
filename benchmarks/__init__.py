"""Speed, accuracy and scaling beside peers. docs/performance.md gives the method and the figures."""
