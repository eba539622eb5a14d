# The study `demo`. It starts from `defaults` in config.yaml.
title: "Demo: both papers on a tiny sample"
about: >-
  The demo worked: it prepared the text, trained and scored the models, and drew this page.

  Scores near zero, or near chance, are to be expected here. To end in minutes with no download, it has under a million
  words from gensim's samples and few epochs, where the papers had 12 million words or far more. Most analogies
  hold a word that it has no vector for. So its numbers and verdicts say nothing about the papers.

  The real results are in the repository, in results/wiki2015/index.html.

  Next, if you came by “make demo”, type “. .venv/bin/activate”. Then “wordspace verify” checks some real results,
  “wordspace build my-texts/ -o vectors” trains on your own text, and “wordspace run papers” remakes both papers
  in full, which downloads their corpora and takes hours.
training_threads: 1
runs: 2
corpora:
  small: {name: "the first 3,000,000 bytes of gensim's Wikipedia sample", source: gensim-wikipedia, tokenizer: az, first_bytes: 3000000}
  large: {name: gensim's Wikipedia sample, source: gensim-wikipedia, tokenizer: az}
data:
  analogies: {name: the analogies of Mikolov et al., source: gensim-analogies, development: 3898}
  simlex: {name: SimLex-999, source: gensim-simlex}
  pl05: {name: PL05 (200 sentences), source: gensim-pl05, encoding: cp1252}
  sst: null
settings:
  ri: {dim: 500}
  random: {dim: 500}
  word2vec: {negatives: 5, sample: 1.0e-3, epochs: 2}
  glove: {epochs: 3}
  simlex: {epochs: 100}
  mlp: {rate: 0.05}
  cnn: {filters: 16, batch: 10}
tables:
  garten-table1: {seeds: 1, twins: {digits: null, every-word: null, cbow: null}}
  garten-table2: &once {twins: null}
  garten-table3: *once
  garten-controls: null
  garten-sweep: null
  garten-tasks: null
  norlund-table7: *once
  norlund-controls: null
  norlund-width: null
  norlund-contexts: null
