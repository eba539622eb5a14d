# The study `recipe`. It starts from `defaults` in config.yaml, and recipe.md is its article.
title: What wordspace build gains over tuned gensim
about: Each row of the recipe is what wordspace build makes of its corpus by default.
tracked: pages
min_count: 2
corpora:
  english: {name: "wiki2015, files AA/wiki_00 to AA/wiki_70", source: wiki2015, first_bytes: 72971827}
  letters: # the recipe and its peers were tuned with this tokenizer
    {name: "wiki2015, files AA/wiki_00 to AA/wiki_70, as a-z words", source: wiki2015, first_bytes: 72971827, tokenizer: az}
  german: {name: German Wikipedia (dewiki), source: dewiki, min_count: 5} # at 4 it has over 150,000 words
  reviews: {name: "film reviews (SST without its test sentences)", source: sst-reviews}
data:
  analogies: {development: 0}
  german-syntactic: {name: Müller's syntactic analogies, source: german-syntactic}
  german-semantic: {name: Müller's semantic analogies, source: german-semantic}
  german-simlex: {name: German SimLex-999, source: german-simlex}
  german-wordsim: {name: German WordSim-353, source: german-wordsim}
models:
  spacy-spelling: {blend: {spacy: 1}, dim: 300, whitening: 0.15, affixes: 0.12, spelling: 0.12}
  # What `wordspace build` makes of so few words as the reviews have
  cbow-long: {train: word2vec, architecture: cbow, <<: &long {negatives: 10, epochs: 69, rate: 0.05, keep: both},
              smoothing: 0.5, decay: 2, position_rate: 0.01, sample: 4.0e-4}
  sg-long: {train: word2vec, architecture: skipgram, <<: *long, sample: 2.0e-5}
  recipe-long: {blend: {cbow-long: 1, sg-long: 0.7}, dim: 300, positions: 0.7, paragraphs: 0.7, whitening: 0.15,
                affixes: 0.12, spelling: 0.12, rare_spelling: 0.5, inflected: 0.7}
tables:
  beyond-peers:
    title: The recipe beside its baselines
    corpus: letters
    <<: &scored {analogies: analogies, similarity: [simlex, men], sentiment: sst, held_out: true}
    rows:
      - &the-recipe {label: The recipe, model: recipe}
      - &spelling-off {label: "The recipe, spelling off", model: recipe-no-spelling}
      - {label: "String edit, else spelling off", model: recipe-no-spelling, string_edit: true}
      - {label: "gensim's CBOW, tuned", model: gensim-cbow-tuned}
      - {label: "String edit, else gensim's CBOW", model: gensim-cbow-tuned, string_edit: true}
      - {label: "gensim's skip-gram, tuned", model: gensim-sg-tuned}
      - {label: "gensim's FastText, tuned", model: gensim-fasttext-tuned}
      - &spacy {label: spaCy's en_core_web_lg, model: spacy}
  beyond-ablation:
    title: The recipe of wordspace build, and what each part adds
    corpus: letters
    analogies: analogies
    similarity: [simlex, wordsim, men]
    held_out: true
    rows:
      - *the-recipe
      - {label: Without CBOW's position weights, model: recipe-no-places}
      - {label: Without CBOW's weight decay, model: recipe-no-decay}
      - {label: Without CBOW, model: recipe-no-cbow}
      - {label: Without skip-gram, model: recipe-no-sg}
      - {label: With DVRS, model: recipe-with-dvrs}
      - {label: Without the second reading, model: recipe-no-company}
      - {label: Without affix rules, model: recipe-no-affixes}
      - {label: Without character n-grams, model: recipe-no-ngrams}
      - *spelling-off
      - {label: Skip-gram and spelling alone, model: sg-spelling}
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
    <<: *scored
    rows:
      - *spacy
      - {label: "spaCy with whitening and spelling, and no corpus", model: spacy-spelling}
      - {label: The recipe on Wikipedia, model: recipe}
      - {label: The recipe on Wikipedia from spaCy, model: recipe, pretrained: spacy}
      - &joined {label: The recipe on the reviews from spaCy, model: recipe-long, corpus: reviews, pretrained: spacy}
  beyond-reviews: # apart, since a table scores the pairs that all of its rows know
    title: build --pretrained on a small corpus, on the pairs that the corpus knows
    corpus: reviews
    <<: *scored
    rows: [*spacy, {label: The recipe on the reviews, model: recipe-long}, *joined]
claims:
  analogies:
    statement: The recipe answers more held-out analogies than each tuned peer
    <<: &peers {table: beyond-peers, compare: [{row: recipe, minus: [gensim-cbow-tuned, gensim-sg-tuned, gensim-fasttext-tuned]}]}
    score: held_out_overall
  meaning: {statement: It answers more of the semantic ones, <<: *peers, score: held_out_semantic}
  similarity: {statement: It is ahead on held-out similarity, <<: *peers, score: [held_out_simlex, held_out_men]}
  sentiment: {statement: It is ahead on sentiment, <<: *peers, score: sst}
  string-edit:
    statement: It beats a string edit that falls back on gensim's CBOW
    table: beyond-peers
    score: held_out_overall
    compare: [{row: recipe, minus: string_edit+gensim-cbow-tuned}]
  spelling:
    statement: Its spelling steps gain more than a string edit does
    table: beyond-peers
    score: held_out_overall
    compare: [{row: recipe, minus: string_edit+recipe-no-spelling}]
