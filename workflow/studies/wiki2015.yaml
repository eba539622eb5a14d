# The study `wiki2015`. It starts from `defaults` in config.yaml.
title: The papers' settings on 2015 Wikipedia
about: >-
  The corpora are stand-ins, not the papers'. The small one is about as large as enwik8 after filtering, and the
  large one about half as large as enwik9. Compare the order of the rows with the papers, not their level.
tracked: everything
corpora:
  small: {name: "wiki2015, files AA/wiki_00 to AA/wiki_70 (a stand-in)", source: wiki2015, tokenizer: az, first_bytes: 72971827}
  large: {name: "all of wiki2015 (a stand-in)", source: wiki2015, tokenizer: az}
models:
  spacy: {source: spacy-en-lg, format: spacy, pretrained_on: "OSCAR 2109, Wikipedia, OpenSubtitles and WMT News Crawl"}
tables:
  garten-units:
    title: Table 3's rows with DVRS sent, if the paper's sentences were its paragraphs
    corpus: large
    analogies: analogies
    settings: {dvrs: {stop_words: english}}
    rows:
      - {label: DVRS para, model: dvrs-300}
      - {label: reseeded DVRS para, model: dvrs-300-seed2}
      - {label: "Concatenate reseeded DVRS para, DVRS para", concat: [dvrs-300-seed2, dvrs-300]}
      - {label: "Concatenate reseeded DVRS para, CBOW para win 50", concat: [dvrs-300-seed2, cbow-para-50]}
      - {label: "Concatenate reseeded DVRS para, SG sent win 10", concat: [dvrs-300-seed2, sg-sent-10]}
      - {label: "Concatenate DVRS sent, reseeded DVRS para (one seed)", concat: [dvrs-sent, dvrs-300-seed2]}
  norlund-details:
    kind: sentiment
    title: What the details of the authors' MLP change
    corpus: large
    datasets: [pl05, sst]
    classifiers: [mlp]
    settings: &authors {mlp: {order: fixed, threshold: sgd}}
    rows:
      - {label: "RAND, as in the authors' code", model: rand, unit_length: false}
      - {label: at unit length, model: rand}
      - {label: shuffled in every epoch, model: rand, unit_length: false, mlp: {order: shuffled}}
      - {label: with a start for sigmoid units, model: rand, unit_length: false, mlp: {start: sigmoid}}
      - {label: with all three changes, model: rand, mlp: {order: shuffled, start: sigmoid}}
      - {label: with another seed and split, model: rand, unit_length: false, mlp: {seed: 2}}
  norlund-glove:
    title: Why GloVe is weak here
    corpus: small
    analogies: analogies
    similarity: [simlex]
    rows: &glove
      - {label: GloVe, model: glove}
      - {label: "GloVe, x_max 100", model: glove, x_max: 100}
      - {label: "GloVe, 25 epochs", model: glove, epochs: 25}
      - {label: "GloVe, unscaled bias step", model: glove, bias_step: unscaled}
      - {label: "GloVe, all three", model: glove, x_max: 100, epochs: 25, bias_step: unscaled}
      - {label: SGNS, model: sgns}
      - {label: "GloVe, large corpus", model: glove, corpus: large}
      - {label: "SGNS, large corpus", model: sgns, corpus: large}
  norlund-glove-sentiment:
    kind: sentiment
    title: The same spaces on sentiment
    corpus: small
    datasets: [sst]
    classifiers: [mlp]
    rows: *glove
  norlund-corpus:
    kind: sentiment
    title: Rows of Table 7 with less text
    corpus: small
    datasets: [pl05]
    classifiers: [mlp, cnn]
    settings: *authors
    rows:
      - {label: RI, model: ri-2}
      - {label: SGD-RI, model: ri-2, update: vectors}
      - {label: GloVe, model: glove}
  norlund-seed-mlp: # this and the next repeat the cells that refute a claim
    kind: sentiment
    title: Rows of Table 7 and its controls with another seed of the word vectors, MLP
    corpus: large
    datasets: [pl05, sst]
    classifiers: [mlp]
    settings: *authors
    tfidf: true
    rows:
      - &sgd-ri-again {label: SGD-RI, model: ri-2, seed: 2, update: vectors}
      - {label: PAR-RI, model: ri-10, seed: 2, update: theta}
      - {label: GloVe, model: glove, seed: 2}
      - {label: Scalar k=10, model: ri-10, seed: 2, update: scalar}
  norlund-seed-cnn:
    kind: sentiment
    title: Rows of Table 7 with another seed of the word vectors, CNN
    corpus: large
    datasets: [pl05]
    classifiers: [cnn]
    rows:
      - {label: RI, model: ri-2, seed: 2}
      - *sgd-ri-again
  beyond-search:
    kind: search
    title: Which spaces to combine, and with what weights
    corpus: small
    analogies: analogies
    rows:
      - {label: SG both, model: sg-quick-both}
      - {label: CBOW both, model: cbow-quick-both}
      - {label: PPMI-SVD, model: ppmi-svd}
      - {label: PPMI-RI, model: ppmi-ri}
      - {label: DVRS, model: dvrs-300}
      - {label: damped DVRS, model: dvrs-damped}
      - {label: GloVe, model: glove}
  beyond-theta:
    kind: theta
    title: Other forms of PAR-RI's θ, on pairs that it was not fitted to
    corpus: small
    similarity: [simlex]
    rows:
      - {label: Index vectors, model: ri-10}
      - {label: Skip-gram's context vectors, model: ri-10, contexts: sg-quick-context}
  beyond-spaces:
    title: More spaces, each alone
    <<: &scored {corpus: small, analogies: analogies, similarity: [simlex, wordsim, men]}
    rows:
      - {label: DVRS, model: dvrs-300}
      - {label: damped DVRS, model: dvrs-damped}
      - {label: PPMI-RI, model: ppmi-ri}
      - {label: PPMI-SVD, model: ppmi-svd}
      - {label: GloVe, model: glove}
      - {label: SG both, model: sg-quick-both}
      - {label: CBOW both, model: cbow-quick-both}
  beyond-ablation:
    title: The recipe of wordspace build, and what each part adds
    <<: *scored
    held_out: true
    rows:
      - &the-recipe {label: The recipe, model: recipe}
      - {label: Without CBOW's position weights, model: recipe-no-places}
      - {label: Without CBOW's weight decay, model: recipe-no-decay}
      - {label: Without CBOW, model: recipe-no-cbow}
      - {label: Without skip-gram, model: recipe-no-sg}
      - {label: Without DVRS, model: recipe-no-dvrs}
      - {label: Without the second reading, model: recipe-no-company}
      - {label: Without affix rules, model: recipe-no-affixes}
      - {label: Without character n-grams, model: recipe-no-ngrams}
      - &spelling-off {label: "The recipe, spelling off", model: recipe-no-spelling}
      - {label: Skip-gram and spelling alone, model: sg-spelling}
  beyond-sentiment:
    kind: sentiment
    title: Combined spaces on sentiment
    corpus: small
    datasets: [pl05, sst]
    classifiers: [mlp]
    rows:
      - {label: SG both, model: sg-quick-both}
      - {label: "Concatenate DVRS, SG both", concat: [dvrs-300, sg-quick-both]}
      - *the-recipe
  beyond-forms:
    kind: sentiment
    title: Other forms of PAR-RI and SGD-RI on sentiment, with 300 dimensions and window 10
    corpus: small
    datasets: [pl05, sst]
    classifiers: [mlp]
    rows:
      - {label: RI, model: ri-10-narrow}
      - {label: "θ per word, from 1", model: ri-10-narrow, update: theta}
      - {label: "θ per word, from a bell", model: ri-10-narrow, update: theta, form: bell}
      - {label: θ shared by all words, model: ri-10-narrow, update: theta, form: shared}
      - {label: "θ per word, shrunk to the shared", model: ri-10-narrow, update: theta, form: shrunk}
      - {label: "θ per word, over skip-gram's context vectors", model: ri-10-narrow, update: theta, contexts: sg-quick-context}
      - {label: SGD-RI, model: ri-10-narrow, update: vectors}
      - {label: "SGD-RI, with index vectors for unseen words", model: ri-10-narrow, update: vectors, form: unseen}
  beyond-peers:
    title: The recipe beside its baselines
    <<: &judged {corpus: small, analogies: analogies, similarity: [simlex, men], sentiment: sst, held_out: true}
    rows:
      - *the-recipe
      - *spelling-off
      - &string-edit {label: "String edit, else spelling off", model: recipe-no-spelling, string_edit: true}
      - {label: "String edit, else Table 1's concatenation", concat: [dvrs-300, sg-300], string_edit: true}
      - {label: "gensim's skip-gram, tuned", model: gensim-sg-tuned}
      - {label: "gensim's FastText, tuned", model: gensim-fasttext-tuned}
      - {label: "The authors' fastText, tuned", model: authors-fasttext-tuned}
      - {label: spaCy's en_core_web_lg, model: spacy}
  beyond-peers-paper: # apart, because it takes hours
    title: gensim's skip-gram, plain and with subwords, untuned
    <<: *scored
    rows:
      - {label: "Skip-gram, otherwise gensim's defaults", model: gensim-sg-default}
      - {label: "FastText as skip-gram, otherwise gensim's defaults", model: gensim-fasttext-skipgram}
      - {label: "Skip-gram, the paper's settings", model: gensim-sg-paper}
      - {label: "FastText, the paper's settings", model: gensim-fasttext-paper}
  beyond-large:
    title: The recipe, unchanged, on the large corpus
    <<: *judged
    corpus: large
    rows:
      - *the-recipe
      - *spelling-off
      - *string-edit
      - {label: SG both, model: sg-quick-both}
