"""word2vec text and binary, GloVe, fastText's .vec, and the same table saved from a spreadsheet."""
