# The claims of Garten et al., in the form of a study's `claims`. One with no `source` is a control of ours.
x-word2vec: &word2vec {seed_variance_from: garten-table1}
x-dvrs: &dvrs
  <<: *word2vec
  readings:
    - &stop-list {name: with a stop list, settings: {dvrs: {stop_words: english}}}
    - &as-written {name: with no stop list, settings: {dvrs: {stop_words: none}}, twin: as-written}
x-further: # A claim that falls short is judged under these too.
  - &cbow
    name: with DVRS on every word and CBOW for skip-gram
    twin: cbow
    only_after_failure: true
    settings: {dvrs: &every-word {stop_words: english-az, min_count: 1}, word2vec: {architecture: cbow}}
  - &paragraphs
    name: with paragraphs for sentences as well
    twin: paragraphs
    only_after_failure: true
    settings: {dvrs: {<<: *every-word, unit: paragraph}, word2vec: {architecture: cbow, unit: paragraph}}
x-small: &small {<<: *word2vec, table: garten-table1, source: section 3.1, readings: [*stop-list, *as-written, *cbow]}
x-large: &large {<<: *small, table: garten-table2}
x-windows: &windows
  {<<: *word2vec, table: garten-table3, source: section 4.1, readings: [*stop-list, *as-written, *cbow, *paragraphs]}
x-control: &control {<<: *dvrs, appendix: true}
x-sentences: &sentences
  depends_on_corpus: true
  premise: # the paper's rows for the two units differ by 0.4 points at most, so its corpora may have been much alike
    statement: Sentences and paragraphs give skip-gram the same score, as the paper's do (within 3 points)
    table: garten-table3
    within: 3
    compare: [{row: sg-para-50, minus: sg-sent-50}]

claims:
  small-parts:
    <<: *small
    statement: On the small corpus concatenation beats each of its parts
    compare: &parts
      - {row: concat+dvrs-300+sg-300, minus: [dvrs-300, sg-300]}
      - {row: concat+dvrs-1024+sg-1024, minus: [dvrs-1024, sg-1024]}
      - {row: concat+dvrs-1024+sg-300, minus: [dvrs-1024, sg-300]}
  small-addition:
    <<: *small
    statement: On the small corpus concatenation beats addition
    compare: &addition
      - {row: concat+dvrs-300+sg-300, minus: add+dvrs-300+sg-300}
      - {row: concat+dvrs-1024+sg-1024, minus: add+dvrs-1024+sg-1024}
  small-best-single:
    <<: *small
    statement: On the small corpus skip-gram beats DVRS
    compare: [&over-dvrs {row: sg-300, minus: [dvrs-300, dvrs-1024]}]
  small-width:
    <<: *small
    source: Table 1
    appendix: true
    statement: On the small corpus two combined 300-dimensional spaces beat one of 1,024
    compare: &width [{row: concat+dvrs-300+sg-300, minus: [dvrs-1024, sg-1024]}]
  small-oracle:
    <<: *small
    statement: On the small corpus the oracle beats the concatenation
    compare: &oracle [{row: oracle+dvrs-1024+sg-300, minus: concat+dvrs-1024+sg-300}]
    note: &no-bound >-
      The paper takes the oracle for an ideal combination. It is no upper bound: a concatenation can be right where both
      parts are wrong.
  large-parts:
    <<: *large
    statement: On the large corpus concatenation beats each of its parts
    compare: *parts
  large-addition:
    <<: *large
    source: Table 2
    appendix: true
    statement: On the large corpus concatenation beats addition
    compare: *addition
  large-best-single:
    <<: *large
    source: Table 2
    appendix: true
    statement: On the large corpus skip-gram beats DVRS
    compare: [*over-dvrs]
  large-width:
    <<: *large
    source: Table 2
    appendix: true
    statement: On the large corpus two combined 300-dimensional spaces beat one of 1,024
    compare: *width
  large-oracle:
    <<: *large
    source: Table 2
    appendix: true
    statement: On the large corpus the oracle beats the concatenation
    compare: *oracle
    note: *no-bound
  semantic:
    <<: *small
    statement: On the small corpus DVRS has the best results on the semantic questions
    score: semantic
    compare: [{row: dvrs-1024, minus: [sg-1024, sg-300]}]
  syntactic:
    <<: *small
    statement: On the small corpus skip-gram is always the top performer on the syntactic questions
    score: syntactic
    compare: [{row: sg-300, minus: dvrs-300}, {row: [sg-1024, sg-300], minus: dvrs-1024}]
    note: Our CBOW beats our skip-gram on these questions. The paper prints no CBOW for this corpus.
  gain-by-size:
    <<: *small
    source: section 1
    statement: The gain is more pronounced on the small corpus
    compare: [{row: concat+dvrs-300+sg-300, minus: sg-300, minus_the_same_in: garten-table2}]
    note: It depends on the ratio of the corpora's sizes, 10 in the paper.
  wide-windows:
    <<: *word2vec
    table: garten-table3
    source: section 4.1
    statement: A wider window degrades word2vec slightly
    compare: [{row: sg-sent-10, minus: sg-sent-50}, {row: cbow-sent-10, minus: cbow-sent-50}]
    depends_on_corpus: true
    note: >-
      Our sentences cut a window of 50 short. The paper's may have been far longer, as its rows for sentences and for
      paragraphs score alike.
  wide-context:
    <<: [*windows, *sentences]
    statement: A wider context improves DVRS slightly (by less than 5 points)
    above: 0
    below: 5 # the paper also calls word2vec's loss of 4.6 points slight
    compare: [{row: dvrs-300, minus: dvrs-sent}]
  algorithm-over-window:
    <<: *windows
    depends_on_corpus: true
    appendix: true
    statement: The algorithm seems to matter more than the window
    row: sg-sent-10
    compare: # the gap between the algorithms, each at its better window, less what the window changes in one model
      - {minus: dvrs-300, minus_the_gap: [sg-sent-10, sg-sent-50]}
      - {minus: dvrs-300, minus_the_gap: [cbow-sent-10, cbow-sent-50]}
      - {minus: dvrs-300, minus_the_gap: [dvrs-300, dvrs-sent]}
    note: >-
      The paper adds that a definitive statement needs more data. DVRS's window is the sentence or the paragraph, and
      the paper's two may have been more alike than ours.
  different-parts:
    <<: *windows
    statement: The most different parts combine best, if marginally
    compare:
      - {row: concat+sg-sent-10+cbow-para-50, minus: concat+sg-sent-10+cbow-sent-10}
      - {row: concat+dvrs-300+sg-sent-10, minus: [concat+sg-sent-10+cbow-para-50, concat+sg-sent-10+sg-para-50]}
  word2vec-two-windows:
    <<: *windows
    readings: [{name: with skip-gram}, *cbow, *paragraphs]
    statement: word2vec at two windows gains a little too
    compare:
      - {row: concat+sg-sent-10+sg-para-50, minus: [sg-sent-10, sg-para-50]}
      - {row: concat+cbow-sent-10+cbow-para-50, minus: [cbow-sent-10, cbow-para-50]}
    depends_on_corpus: true
    note: One part reads sentences and the other paragraphs, and the paper's two may have been more alike than ours.
  dvrs-two-windows:
    <<: [*windows, *sentences]
    appendix: true
    statement: DVRS at two windows gains a little too
    compare: [{row: concat+dvrs-sent+dvrs-300, minus: [dvrs-sent, dvrs-300]}]

  two-seeds:
    <<: *control
    statement: One model gains from being concatenated with another seed of itself
    table: garten-controls
    compare:
      - {row: concat+dvrs-300+dvrs-300-seed2, minus: dvrs-300}
      - {row: concat+sg-300+sg-300-seed2, minus: sg-300}
  two-models:
    <<: *control
    statement: Two different models gain more than two seeds of one
    table: garten-table1
    compare: [{row: concat+dvrs-300+sg-300, minus: {table: garten-controls, row: concat+sg-300+sg-300-seed2}}]
  context-and-order:
    <<: *control
    statement: DVRS needs both its context and its order vectors
    table: garten-controls
    compare: [{row: dvrs-300, minus: [dvrs-context, dvrs-order]}]
  joining-by-weight:
    statement: At each weight of DVRS, joining lowers skip-gram's correlation on SimLex
    <<: &weights
      appendix: true
      table: garten-tasks
      compare:
        - minus: sg-300
          row: [concat+dvrs-300+sg-300@weight=0.25, concat+dvrs-300+sg-300@weight=0.5, concat+dvrs-300+sg-300@weight=0.75,
                concat+dvrs-300+sg-300@weight=1.0, concat+dvrs-300+sg-300@weight=1.5]
    score: simlex
    below: 0
  analogies-by-weight:
    statement: At each weight of DVRS, joining helps on analogies
    <<: [*weights, *word2vec]
  sentiment-by-weight:
    statement: At no weight of DVRS does joining help on sentiment (by 0.8 points or more)
    <<: *weights
    score: sst
    below: 0.8
