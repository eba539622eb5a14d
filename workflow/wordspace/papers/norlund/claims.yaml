# The claims of Norlund et al., in the form of a study's `claims`. One with no `source` is a control of ours.
# The rows of Table 7: RAND is rand, RI ri-2, SGD-RI ri-2+vectors, PAR-RI ri-10+theta, SGNS sgns and GloVe glove.
x-fit: &fit {table: norlund-table2, row: ri-10}
x-sentiment: &sentiment
  score: [pl05, sst]
  classifier: [mlp, cnn]
  depends_on_corpus: true
  repeated_in: [norlund-seed-mlp, norlund-seed-cnn]
x-table7: &table7
  <<: *sentiment
  table: norlund-table7
  source: section 7
  note: The paper's vectors come from all of Wikipedia, so a smaller corpus tests this claim only in part.
x-controls: &controls
  <<: *sentiment
  table: [norlund-controls, norlund-table7]
  readings: [{settings: {mlp: {order: shuffled, threshold: refitted}}}]
x-profiles: &profiles {table: norlund-table7, row: ri-10+theta, classifier: cnn, score: [pl05, sst]}
x-figure1: &figure1
  <<: *profiles
  source: section 8
  note: The paper does not say which run its figure shows. Its curves are the CNN's, so both of those cells are tested.

claims:
  fit:
    <<: *fit
    source: section 6
    statement: Fitting θ raises the SimLex correlation, on the pairs that it is fitted to
    compare: [{score: fitted, minus: {score: fitted_start}, label: "Fitted pairs: after − before"}]
  beats-random:
    <<: *table7
    statement: Every embedding beats RAND
    compare: [{row: [ri-2, ri-2+vectors, ri-10+theta, sgns, glove], minus: rand}]
  equivalent:
    <<: *table7
    source: section 9
    statement: The embeddings are more or less equivalent (within 3 points)
    within: 3 # the table's largest gap between two embeddings, rounded up; the paper calls these gaps very small
    compare:
      - {row: ri-2, minus: [ri-2+vectors, ri-10+theta, sgns, glove]}
      - {row: ri-2+vectors, minus: [ri-10+theta, sgns, glove]}
      - {row: ri-10+theta, minus: [sgns, glove]}
      - {row: sgns, minus: glove}
  best-for-mlp:
    <<: *table7
    statement: PAR-RI is best for the MLP
    compare: [{classifier: mlp, row: ri-10+theta, minus: [ri-2, ri-2+vectors, sgns, glove]}]
  best-for-cnn:
    <<: *table7
    statement: SGNS is best for the CNN
    compare: [{classifier: cnn, row: sgns, minus: [ri-2, ri-2+vectors, ri-10+theta, glove]}]
  glove-trails:
    <<: *table7
    statement: GloVe trails SGNS and PAR-RI, and with the MLP also SGD-RI
    compare: [{row: [sgns, ri-10+theta], minus: glove}, {classifier: mlp, row: ri-2+vectors, minus: glove}]
  updates-help-mlp:
    <<: *table7
    statement: SGD-RI helps the MLP
    compare: [{classifier: mlp, row: ri-2+vectors, minus: ri-2}]
  updates-leave-cnn:
    <<: *table7
    statement: SGD-RI does not help the CNN (by 0.8 points or more)
    below: 0.8 # the gain from updating SGNS vectors, with which the paper contrasts SGD-RI
    compare: [{classifier: cnn, row: ri-2+vectors, minus: ri-2}]
  theta-helps:
    <<: *table7
    source: section 8
    statement: PAR-RI improves on RI for sentiment
    compare: [{row: ri-10+theta, minus: ri-2}]
    note: >-
      PAR-RI also has the wider window. The paper's vectors come from all of Wikipedia, so a smaller corpus tests this
      claim only in part.
  four-adjectives:
    <<: *figure1
    statement: The four adjectives tend to weigh the next word
    compare: [{profile: next, words: [good, reliable, positive, bad]}]
  four-determiners:
    <<: *figure1
    statement: '"The", "and", "of" and "but" weigh the word before'
    compare: [{profile: previous, words: [the, and, of, but]}]
  four-nouns:
    <<: *figure1
    statement: Those four words move more than the four nouns
    compare: [{profile: movement, words: [the, and, of, but], minus: {words: [tolkien, show, tv, warfare]}}]
  good-and-bad-move:
    <<: *figure1
    statement: '"Good" and "bad" move more than "reliable" and "positive"'
    compare: [{profile: movement, words: [good, bad], minus: {words: [reliable, positive]}}]
  bell:
    <<: *figure1
    statement: '"And", "of", "good" and "bad" are partly bell-shaped'
    compare: [{profile: bell, words: [and, of, good, bad]}]
  l1-norm:
    <<: *figure1
    statement: θ has a larger L1 norm for "good" and "bad" than for "the" and "of"
    compare: [{profile: l1, words: [good, bad], minus: {words: [the, of]}}]

  fit-carries-over:
    <<: *fit
    statement: The SimLex gain carries over to held-out pairs
    compare: [{score: held_out, minus: {score: held_out_start}, label: "Held-out pairs: after − before"}]
  fit-beats-shuffled:
    <<: *fit
    statement: The fit reaches more on the real scores than on shuffled ones
    compare: [{score: fitted, minus: {score: shuffled}, label: "After the fit: real − shuffled scores"}]
  equal-window:
    <<: *controls
    statement: PAR-RI beats RI at an equal window
    compare: [{row: ri-2+theta, minus: ri-2}, {row: ri-10+theta, minus: ri-10}]
  beats-scalar:
    <<: *controls
    statement: θ beats one learned scalar for each word
    compare: [{row: ri-10+theta, minus: ri-10+scalar}]
  beats-tfidf:
    <<: *controls
    statement: PAR-RI beats TF-IDF with a linear classifier
    compare: [{row: ri-10+theta, minus: tfidf}]
  adjectives:
    <<: *profiles
    statement: Adjectives in general weigh the next word
    compare: [{profile: next, word_class: adjectives}]
    note: &classes The word classes are model-labelled, and listed in config.yaml.
  determiners:
    <<: *profiles
    statement: True determiners weigh the word before
    compare: [{profile: previous, word_class: determiners}]
    note: *classes
  nouns:
    <<: *profiles
    statement: Nouns in general move less than adjectives and determiners
    profile: movement
    compare:
      - {word_class: adjectives, minus: {word_class: nouns}}
      - {word_class: determiners, minus: {word_class: nouns}}
    note: *classes
