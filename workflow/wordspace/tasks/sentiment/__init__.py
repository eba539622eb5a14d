"""Sentiment classification with the two classifiers of Norlund et al., section 7."""
