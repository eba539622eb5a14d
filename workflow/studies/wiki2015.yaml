# The study `wiki2015`. It starts from `defaults` in config.yaml, and wiki2015.md is its article.
title: The papers' settings on Wikipedia of 2014 and 2015
about: >-
  The corpora are stand-ins, not the papers'. The small one is about as large as enwik8 after filtering, and the
  large one as enwik9. The last two fifths of the large one are shorter articles than enwik9's, on less central subjects.
tracked: pages
cheap_rows: {garten-table1: [DVRS-300], garten-table1-as-written: [DVRS-300], norlund-table2: [PAR-RI]}
corpora:
  small: {name: "wiki2015, files AA/wiki_00 to AA/wiki_70 (a stand-in)", source: wiki2015, tokenizer: az, first_bytes: 72971827}
  medium: {name: "all of wiki2015 (a stand-in)", source: wiki2015, tokenizer: az}
  large: {name: "wiki2015 followed by wiki2014 (a stand-in)", source: [wiki2015, wiki2014], tokenizer: az}
tables:
  norlund-table7:
    twins:
      seed2: # the classifiers' seed gives other orders of the sentences, and another split of PL05
        title: Table 7 with another seed of the vectors and the classifiers
        seed_offset: 1
      seed2-sound:
        title: Table 7 and its controls with another seed, and a sound MLP
        classifiers: [mlp]
        figure_words: []
        seed_offset: 1
        settings: {mlp: {order: shuffled, threshold: refitted, patience: 100}}
        tfidf: true
        more_rows:
          - {label: RI k=10, model: ri-10}
          - {label: PAR-RI k=2, model: ri-2, update: theta}
          - {label: Scalar k=10, model: ri-10, update: scalar}
      seed2-scalar:
        title: The CNN with a scalar in the place of θ, with another seed
        classifiers: [cnn]
        figure_words: []
        seed_offset: 1
        rows: [{label: Scalar k=10, model: ri-10, update: scalar}]
      theta:
        title: What makes θ move as far as in Figure 1
        classifiers: [cnn]
        datasets: [sst]
        rows: # θ differs little between runs
          - {label: "PAR-RI, as in Table 7", <<: &par-ri {model: ri-10, update: theta, runs: 4}}
          - {id: longer, label: "PAR-RI, 75 epochs", <<: *par-ri, cnn: {epochs: 75}}
          - {id: rescaled, label: "PAR-RI, matrices of norm 1", <<: *par-ri, unit_length: false}
          - {id: less-text, label: "PAR-RI, small corpus", <<: *par-ri, corpus: small}
  norlund-glove:
    title: Whether GloVe's settings make it weak
    corpus: small
    analogies: analogies
    similarity: [simlex]
    sentiment: sst
    rows:
      - {label: GloVe, model: glove}
      - {label: "GloVe, x_max 100", model: glove, x_max: 100}
      - {label: "GloVe, 25 epochs", model: glove, epochs: 25}
      - {label: "GloVe, unscaled bias step", model: glove, bias_step: unscaled}
      - {label: "GloVe, all three", model: glove, x_max: 100, epochs: 25, bias_step: unscaled}
      - {label: SGNS, model: sgns}
  corpus-size:
    title: Rows of both papers with more and more text
    corpus: small
    more_corpora: [medium, large]
    analogies: analogies
    similarity: [simlex]
    sentiment: sst
    settings: {dvrs: {stop_words: english}}
    rows:
      - {label: DVRS-300, model: dvrs-300}
      - {label: SG-300, model: sg-300}
      - {label: "Concatenate DVRS-300, SG-300", concat: [dvrs-300, sg-300]}
      - {label: RI, model: ri-2}
      - {label: SGNS, model: sgns}
      - {label: GloVe, model: glove}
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
  beyond-forms:
    kind: sentiment
    title: Other forms of PAR-RI and SGD-RI on sentiment, with 300 dimensions and window 10
    corpus: small
    datasets: [pl05, sst]
    classifiers: [mlp]
    settings: {mlp: {patience: 100}}
    rows:
      - {label: RI, model: ri-10-narrow}
      - {label: "θ per word, from 1", model: ri-10-narrow, update: theta}
      - {label: "θ per word, from a bell", model: ri-10-narrow, update: theta, form: bell}
      - {label: θ shared by all words, model: ri-10-narrow, update: theta, form: shared}
      - {label: "θ per word, shrunk to the shared", model: ri-10-narrow, update: theta, form: shrunk}
      - {label: "θ per word, over skip-gram's context vectors", model: ri-10-narrow, update: theta, contexts: sg-quick-context}
      - {label: SGD-RI, model: ri-10-narrow, update: vectors}
      - {label: "SGD-RI, with index vectors for unseen words", model: ri-10-narrow, update: vectors, form: unseen}
claims:
  joining-helps-analogies:
    statement: Joining DVRS to skip-gram helps on analogies
    <<: &joining {table: corpus-size, compare: [{row: concat+dvrs-300+sg-300@corpus=large, minus: sg-300@corpus=large}]}
    seed_variance_from: garten-table1
  joining-hurts-similarity:
    statement: Joining DVRS to skip-gram hurts on SimLex
    <<: *joining
    score: simlex
    below: 0
  joining-leaves-sentiment:
    statement: Joining DVRS to skip-gram does not help on sentiment (by 0.8 points or more)
    <<: *joining
    score: sst
    below: 0.8
