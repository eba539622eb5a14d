# The claims of Norlund et al., in the form of a study's `claims`. One with no `source` is a control of ours.
# The rows of Table 7: RAND is rand, RI ri-2, SGD-RI ri-2+vectors, PAR-RI ri-10+theta, SGNS sgns and GloVe glove.
x-fit: &fit {table: norlund-table2, row: ri-10}
x-seed: &seed {repeated_in: [norlund-table7-seed2, norlund-table7-seed2-sound, norlund-table7-seed2-scalar]}
x-sound: &sound {mlp: {order: shuffled, threshold: refitted, patience: 100}}
x-sentiment: &sentiment {<<: *seed, table: norlund-table7, score: [pl05, sst], depends_on_corpus: true}
x-cnn: &cnn {<<: *sentiment, classifier: cnn, source: section 7}
x-table7: &table7
  <<: *cnn
  classifier: [mlp, cnn]
  readings:
    - {name: with the authors' MLP, settings: {mlp: {order: fixed, threshold: sgd}}}
    - {name: with a sound MLP, settings: *sound, twin: sound}
x-controls: &controls
  <<: *sentiment
  table: [norlund-controls, norlund-table7]
  classifier: [mlp, cnn]
  readings: [{settings: *sound}]
x-glove: &glove
  <<: *table7
  appendix: true
  premise: &glove-learns
    statement: GloVe beats RAND
    compare: [{table: norlund-table7, score: [pl05, sst], classifier: [mlp, cnn], row: glove, minus: rand}]
x-profiles: &profiles {<<: *seed, table: norlund-table7, row: ri-10+theta, classifier: cnn, score: [pl05, sst], appendix: true}
x-sound-only: &sound-only {score: [pl05, sst], classifier: [mlp, cnn], readings: [{settings: *sound}], depends_on_corpus: true}

claims:
  fit:
    <<: *fit
    source: section 6
    statement: Fitting θ raises the SimLex correlation, on the pairs that it is fitted to
    compare: [{score: fitted, minus: {score: fitted_start}, label: "Fitted pairs: after − before"}]
  beats-random:
    <<: *table7
    statement: All embeddings beat RAND (GloVe apart)
    compare: [{row: [ri-2, ri-2+vectors, ri-10+theta, sgns], minus: rand}]
  equivalent:
    <<: *table7
    source: section 9
    statement: The embeddings are more or less equivalent (within 3 points, GloVe apart)
    within: 3 # the table's largest gap between two embeddings, rounded up; the paper calls these gaps very small
    compare:
      - {row: ri-2, minus: [ri-2+vectors, ri-10+theta, sgns]}
      - {row: ri-2+vectors, minus: [ri-10+theta, sgns]}
      - {row: ri-10+theta, minus: sgns}
  best-for-mlp:
    <<: *table7
    statement: PAR-RI has the highest mean accuracy on SST with the MLP (GloVe apart)
    compare: [{classifier: mlp, score: sst, row: ri-10+theta, minus: [ri-2, ri-2+vectors, sgns]}]
  best-for-cnn:
    <<: *cnn
    statement: SGNS performs best with the CNN (GloVe apart)
    compare: [{row: sgns, minus: [ri-2, ri-2+vectors, ri-10+theta]}]
  glove-beats-random:
    <<: [*glove-learns, *table7]
    note: The paper's GloVe had far more text, and RAND has 2,000 dimensions to GloVe's 300.
  glove-equivalent:
    <<: *glove
    source: section 9
    statement: GloVe is more or less equivalent to the other embeddings (within 3 points)
    within: 3
    compare: [{row: [ri-2, ri-2+vectors, ri-10+theta, sgns], minus: glove}]
  glove-trails:
    <<: *glove
    statement: GloVe consistently trails SGNS and PAR-RI, and with the MLP also SGD-RI
    compare: [{row: [sgns, ri-10+theta], minus: glove}, {classifier: mlp, row: ri-2+vectors, minus: glove}]
  updates-help-mlp:
    <<: *table7
    statement: SGD-RI improves on RI with the MLP
    compare: [{classifier: mlp, row: ri-2+vectors, minus: ri-2}]
  updates-leave-cnn:
    <<: *cnn
    statement: SGD-RI does not improve on RI with the CNN (by 0.8 points or more)
    below: 0.8 # the gain from updating SGNS vectors, with which the paper contrasts SGD-RI
    compare: [{row: ri-2+vectors, minus: ri-2}]
    readings: # SGD-RI may only learn sooner. To let RI alone go on is the test that most favours the claim.
      - {name: at the authors' 25 epochs}
      - {name: with 75 epochs for RI, rows: ri-2, settings: {cnn: {epochs: 75}}, twin: 75-epochs, only_after_failure: true}
  theta-helps:
    <<: *table7
    source: section 9
    statement: PAR-RI improves on RI in many cases (for sentiment, the two of four in which the paper's table shows it)
    row: ri-10+theta
    compare: [{classifier: mlp, score: sst, minus: ri-2}, {classifier: cnn, score: pl05, minus: ri-2}]
    note: PAR-RI also has the wider window.
  figure1:
    <<: *profiles
    appendix: false
    source: section 8
    statement: The plotted words have the shapes that the paper describes
    compare:
      - {profile: next, words: [good, reliable, positive, bad]}
      - {profile: previous, words: [the, and, of, but]}
      - {profile: movement, words: [the, and, of, but], minus: {words: [tolkien, show, tv, warfare]}}
      - {profile: movement, words: [good, bad], minus: {words: [reliable, positive]}}
      - {profile: bell, words: [and, of, good, bad]}
      - {profile: l1, words: [good, bad], minus: {words: [the, of]}}
    note: The words that move less are also far rarer in the task. Our controls in the appendix hold that equal.

  fit-carries-over:
    <<: *fit
    appendix: true
    statement: The SimLex gain carries over to held-out pairs
    compare: [{score: held_out, minus: {score: held_out_start}, label: "Held-out pairs: after − before"}]
  fit-beats-shuffled:
    <<: *fit
    appendix: true
    statement: The fit reaches more on the real scores than on shuffled ones
    compare: [{score: fitted, minus: {score: shuffled}, label: "After the fit: real − shuffled scores"}]
  equal-window:
    <<: *controls
    appendix: true
    statement: PAR-RI beats RI at an equal window
    compare: [{row: ri-2+theta, minus: ri-2}, {row: ri-10+theta, minus: ri-10}]
  scalar:
    <<: *controls
    statement: One learned scalar for each word does as well as θ (within 1.37 points)
    within: 1.37
    compare: [{row: ri-10+theta, minus: ri-10+scalar}]
    note: The margin is the smaller of the two gains that the paper shows for PAR-RI over RI.
  glove-at-equal-width:
    <<: *sound-only
    appendix: true
    statement: GloVe beats random vectors of its own width
    compare: [{table: norlund-width, row: glove, minus: rand-300}]
  theta-over-skipgram:
    <<: *sound-only
    appendix: true
    statement: θ over skip-gram's context vectors, as the authors propose, beats plain skip-gram
    compare: [{table: norlund-contexts, row: over+ri-10+sgns-context+theta, minus: sgns}]
    note: >-
      The size of the gap is an artefact: sums of trained vectors all point nearly one way. On wiki2015, centring them
      closes most of it, and gives no lead. The manual's page on the method has the figures.
  beats-tfidf:
    <<: *controls
    appendix: true
    repeated_in: []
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
    statement: At equal frequency, adjectives and determiners move more than nouns
    profile: movement
    equal_frequency: true
    compare:
      - {word_class: adjectives, minus: {word_class: nouns}}
      - {word_class: determiners, minus: {word_class: nouns}}
    note: *classes
  good-and-bad-stand-out:
    <<: *profiles
    statement: At equal frequency, "good" and "bad" move more than other adjectives
    equal_frequency: true
    compare: [{profile: movement, words: [good, bad], minus: {word_class: adjectives}}]
    note: Each is set against one listed adjective of about its frequency, and is left out if there is none.
