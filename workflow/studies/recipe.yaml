# The study `recipe`. It starts from `defaults` in config.yaml.
title: wordspace build in two languages, and from pretrained vectors
about: >-
  Each row of the recipe is what wordspace build makes of its corpus by default. The skip-grams beside it
  have the same vocabulary.
tracked: tables
min_count: 2
corpora:
  english: {name: "wiki2015, files AA/wiki_00 to AA/wiki_70", source: wiki2015, first_bytes: 72971827}
  german: {name: German Wikipedia (dewiki), source: dewiki, min_count: 5} # at 4 it has over 150,000 words
  reviews: {name: "film reviews (SST without its test sentences)", source: sst-reviews}
data:
  analogies: {development: 0}
  german-syntactic: {name: Müller's syntactic analogies, source: german-syntactic}
  german-semantic: {name: Müller's semantic analogies, source: german-semantic}
  german-simlex: {name: German SimLex-999, source: german-simlex}
  german-wordsim: {name: German WordSim-353, source: german-wordsim}
models:
  spacy: {source: spacy-en-lg, format: spacy, pretrained_on: "OSCAR 2109, Wikipedia, OpenSubtitles and WMT News Crawl"}
  spacy-spelling: {blend: {spacy: 1}, dim: 300, whitening: 0.15, affixes: 0.12, spelling: 0.12}
  # What `wordspace build` makes of so few words as the reviews have
  cbow-long: {train: word2vec, architecture: cbow, <<: &long {negatives: 10, epochs: 69, rate: 0.05, keep: both},
              smoothing: 0.5, decay: 2, position_rate: 0.01, sample: 4.0e-4}
  sg-long: {train: word2vec, architecture: skipgram, <<: *long, sample: 2.0e-5}
  recipe-long: {blend: {cbow-long: 1, sg-long: 0.7}, dim: 300, positions: 0.7, paragraphs: 0.7, whitening: 0.15,
                affixes: 0.12, spelling: 0.12, rare_spelling: 0.5, inflected: 0.7}
tables:
  beyond-english:
    title: The recipe beside its skip-gram, in English
    corpus: english
    analogies: analogies
    similarity: [simlex, men]
    held_out: true
    rows: &beside
      - {label: The recipe, model: recipe}
      - {label: Its skip-gram part, model: sg-thinned}
      - {label: Skip-gram with the usual subsampling, model: sg-quick-both}
  beyond-german:
    title: The recipe beside its skip-gram, in German
    corpus: german
    analogies: [german-syntactic, german-semantic]
    similarity: [german-simlex, german-wordsim]
    held_out: true
    rows: *beside
  beyond-pretrained:
    title: build --pretrained beside each of its parts
    corpus: english
    <<: &scored {analogies: analogies, similarity: [simlex, men], sentiment: sst, held_out: true}
    rows:
      - &spacy {label: spaCy's en_core_web_lg, model: spacy}
      - {label: "spaCy with whitening and spelling, and no corpus", model: spacy-spelling}
      - {label: The recipe on Wikipedia, model: recipe}
      - {label: The recipe on Wikipedia from spaCy, model: recipe, pretrained: spacy}
      - &joined {label: The recipe on the reviews from spaCy, model: recipe-long, corpus: reviews, pretrained: spacy}
  beyond-reviews: # apart, since a table scores the pairs that all of its rows know
    title: build --pretrained on a small corpus, on the pairs that the corpus knows
    corpus: reviews
    <<: *scored
    rows: [*spacy, {label: The recipe on the reviews, model: recipe-long}, *joined]
  garten-table1: null
  garten-table2: null
  garten-table3: null
  garten-controls: null
  garten-sweep: null
  norlund-table2: null
  norlund-table7: null
  norlund-controls: null
