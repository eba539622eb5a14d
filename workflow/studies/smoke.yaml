# The study `smoke`. It starts from `defaults` in config.yaml.
title: Smoke test
about: >-
  Every rule runs on real data, with a tiny corpus and reduced settings. The numbers check the workflow, and say
  nothing about the papers.
tracked: tables
training_threads: 1
runs: 2
corpora:
  small: {name: "the first 2,000,000 bytes of enwik8", source: enwik8-4mb, tokenizer: az, first_bytes: 2000000}
  large: {name: "the first 4,000,000 bytes of enwik8", source: enwik8-4mb, tokenizer: az}
settings:
  ri: {dim: 200}
  random: {dim: 200}
  word2vec: {sample: 1.0e-3, epochs: 3}
  glove: {epochs: 5}
  mlp: {epochs: 10, rate: 0.05}
  cnn: {filters: 16, batch: 10, epochs: 3}
tables:
  garten-table1: {seeds: 2, twins: {as-written: {seeds: 1}, digits: null, every-word: null, cbow: {seeds: 1}}}
  garten-table2: {twins: &two-readings {digits: null, every-word: null, cbow: null}}
  garten-table3: {twins: {<<: *two-readings, paragraphs: null}}
  garten-tasks: null
  garten-controls: {seeds: 1}
  garten-sweep: {seeds: 1}
  norlund-table7: {twins: {75-epochs: null}}
  norlund-width: null
  norlund-contexts: null
  beyond-search:
    kind: search
    title: Which spaces to combine, and with what weights
    corpus: small
    analogies: analogies
    rows: [{label: SG both, model: sg-quick-both}, {label: PPMI-SVD, model: ppmi-svd}, {label: DVRS, model: dvrs-300}]
  beyond-theta:
    kind: theta
    title: Other forms of PAR-RI's θ, on pairs that it was not fitted to
    corpus: small
    similarity: [simlex]
    rows: [{label: Index vectors, model: ri-10}]
  beyond-forms:
    kind: sentiment
    title: Other forms of PAR-RI and SGD-RI on sentiment, with 300 dimensions and window 10
    corpus: small
    datasets: [sst]
    classifiers: [mlp]
    rows:
      - {label: "θ per word, shrunk to the shared", model: ri-10-narrow, update: theta, form: shrunk}
      - {label: "θ per word, over skip-gram's context vectors", model: ri-10-narrow, update: theta, contexts: sg-quick-context}
      - {label: "SGD-RI, with index vectors for unseen words", model: ri-10-narrow, update: vectors, form: unseen}
  beyond-recipe:
    title: The recipe of wordspace build
    corpus: small
    analogies: analogies
    similarity: [simlex]
    sentiment: sst
    held_out: true
    rows:
      - {label: The recipe, model: recipe}
      - {label: "String edit, else SG both", model: sg-quick-both, string_edit: true}
