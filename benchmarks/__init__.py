"""Each figure beside its baseline, measured in turns. See docs/performance.md."""
