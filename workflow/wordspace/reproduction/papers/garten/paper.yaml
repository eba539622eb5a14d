# The paper's own numbers and stated settings. Nothing in this file was measured by this project.
name: Garten
citation:
  subject: DVRS, and what combining it with word2vec gains
  authors: Justin Garten, Kenji Sagae, Volkan Ustun and Morteza Dehghani
  year: 2015
  title: Combining Distributed Vector Representations for Words
  venue: Proceedings of the 1st Workshop on Vector Space Modeling for Natural Language Processing
  pages: 95–101
  doi: 10.3115/v1/W15-1513

tables:
  garten-table1: &table1
    <<: &analogies {columns: [overall, semantic, syntactic]}
    short_name: Table 1
    corpus: enwik8
    decimals: 2
    remark: The paper prints 2048 as the size of the sum of two 1024-dimensional spaces, which is a misprint.
    rows:
      - {models: [dvrs-300], numbers: [0.23, 0.31, 0.15]}
      - {models: [dvrs-1024], numbers: [0.27, 0.40, 0.17]}
      - {models: [sg-300], numbers: [0.30, 0.24, 0.34]}
      - {models: [sg-1024], numbers: [0.25, 0.17, 0.32]}
      - {method: add, models: [dvrs-300, sg-300], numbers: [0.32, 0.31, 0.33]}
      - {method: concat, models: [dvrs-300, sg-300], numbers: [0.39, 0.38, 0.39]}
      - {method: add, models: [dvrs-1024, sg-1024], numbers: [0.36, 0.33, 0.38]}
      - {method: concat, models: [dvrs-1024, sg-1024], numbers: [0.38, 0.36, 0.40]}
      - {method: concat, models: [dvrs-1024, sg-300], numbers: [0.38, 0.38, 0.39]}
      - {method: oracle, models: [dvrs-1024, sg-300], numbers: [0.41, 0.44, 0.39]}
  garten-table2: &table2
    <<: *analogies
    short_name: Table 2
    corpus: enwik9
    decimals: 2
    rows:
      - {models: [dvrs-300], numbers: [0.41, 0.59, 0.26]}
      - {models: [dvrs-1024], numbers: [0.43, 0.62, 0.28]}
      - {models: [sg-300], numbers: [0.64, 0.69, 0.60]}
      - {models: [sg-1024], numbers: [0.57, 0.60, 0.55]}
      - {method: add, models: [dvrs-300, sg-300], numbers: [0.64, 0.72, 0.58]}
      - {method: concat, models: [dvrs-300, sg-300], numbers: [0.67, 0.74, 0.60]}
      - {method: add, models: [dvrs-1024, sg-1024], numbers: [0.60, 0.66, 0.55]}
      - {method: concat, models: [dvrs-1024, sg-1024], numbers: [0.61, 0.68, 0.55]}
      - {method: concat, models: [dvrs-1024, sg-300], numbers: [0.66, 0.73, 0.60]}
      - {method: oracle, models: [dvrs-1024, sg-300], numbers: [0.70, 0.79, 0.62]}
  garten-table3: &table3
    <<: *analogies
    short_name: Table 3
    corpus: enwik9
    decimals: 3
    rows:
      - {models: [sg-para-50], numbers: [0.596, 0.648, 0.554]}
      - {models: [sg-sent-50], numbers: [0.594, 0.648, 0.550]}
      - {models: [sg-sent-10], numbers: [0.640, 0.682, 0.607]}
      - {models: [cbow-para-50], numbers: [0.603, 0.672, 0.547]}
      - {models: [cbow-sent-50], numbers: [0.599, 0.661, 0.548]}
      - {models: [cbow-sent-10], numbers: [0.635, 0.673, 0.604]}
      - {models: [dvrs-sent], numbers: [0.407, 0.590, 0.259]}
      - {models: [dvrs-300], numbers: [0.409, 0.592, 0.261]}
      - {method: concat, models: [sg-sent-10, cbow-sent-10], numbers: [0.655, 0.711, 0.609]}
      - {method: concat, models: [sg-sent-10, cbow-para-50], numbers: [0.664, 0.735, 0.607]}
      - {method: concat, models: [sg-sent-10, sg-para-50], numbers: [0.662, 0.720, 0.614]}
      - {method: concat, models: [cbow-sent-10, cbow-para-50], numbers: [0.660, 0.727, 0.605]}
      - {method: concat, models: [dvrs-300, sg-sent-10], numbers: [0.671, 0.744, 0.612]}
      - {method: concat, models: [dvrs-sent, dvrs-300], numbers: [0.426, 0.616, 0.273]}
      - {method: concat, models: [dvrs-sent, cbow-para-50], numbers: [0.645, 0.741, 0.566]}
      - {method: concat, models: [dvrs-sent, sg-sent-10], numbers: [0.666, 0.739, 0.606]}
  garten-table1-as-written: &twin1 {<<: *table1, twin_of: garten-table1}
  garten-table1-digits: *twin1
  garten-table1-every-word: *twin1
  garten-table1-cbow: *twin1
  garten-table2-as-written: &twin2 {<<: *table2, twin_of: garten-table2}
  garten-table2-digits: *twin2
  garten-table2-every-word: *twin2
  garten-table2-cbow: *twin2
  garten-table3-as-written: &twin3 {<<: *table3, twin_of: garten-table3}
  garten-table3-digits: *twin3
  garten-table3-every-word: *twin3
  garten-table3-cbow: *twin3
  garten-table3-paragraphs: *twin3

# A table lists each setting that differs from these.
settings:
  dvrs-300: &dvrs {train: dvrs, dim: 300, window: 4, sample: 0, unit: paragraph}
  dvrs-1024: {<<: *dvrs, dim: 1024}
  dvrs-sent: {<<: *dvrs, unit: sentence}
  sg-300: &word2vec
    {train: word2vec, architecture: skipgram, dim: 300, window: 10, negatives: 25, sample: 1.0e-4, epochs: 15, rate: null,
     unit: paragraph}
  sg-1024: {<<: *word2vec, dim: 1024}
  sg-300-seed2: *word2vec
  sg-300-seed3: *word2vec
  cbow-300: {<<: *word2vec, architecture: cbow}
  cbow-1024: {<<: *word2vec, architecture: cbow, dim: 1024}
  sg-para-50: {<<: *word2vec, dim: 200, window: 50}
  sg-sent-50: {<<: *word2vec, dim: 200, window: 50, unit: sentence}
  sg-sent-10: {<<: *word2vec, dim: 200, unit: sentence}
  cbow-para-50: {<<: *word2vec, architecture: cbow, dim: 200, window: 50}
  cbow-sent-50: {<<: *word2vec, architecture: cbow, dim: 200, window: 50, unit: sentence}
  cbow-sent-10: {<<: *word2vec, architecture: cbow, dim: 200, unit: sentence}

open_settings:
  dvrs:
    stop_words:
      english: >-
        DVRS leaves scikit-learn's English stop words out of its context sum, as its parent model BEAGLE leaves out stop
        words. The paper does not mention a stop list.
      english-az: DVRS's stop list is scikit-learn's with "zero", "seven" and "s", since the filter spells out every digit.
      none: DVRS follows the paper's equations as written, with no stop list.

readings:
  - {name: As written, twin: as-written, against: "BEAGLE, which DVRS follows, has a stop list."}
  - {name: A stop list, against: The paper names none.}
  - {name: All digits in the list, twin: digits, against: The list is our own.}
  - {name: DVRS on every word, twin: every-word, against: "The paper states no min-count, and word2vec's default is 5."}
  - name: CBOW in the rows of skip-gram
    twin: cbow
    against: The paper says skip-gram, and its Table 3 has rows of CBOW beside them.
  - name: Sentences that are paragraphs
    twin: paragraphs
    against: The paper says that it divided one version of the text into sentences.

effects:
  title: "Garten et al.: analogies"
  rows:
    Joined over skip-gram, small corpus: [small-parts, concat+dvrs-300+sg-300, sg-300]
    Joined over skip-gram, large corpus: [large-parts, concat+dvrs-300+sg-300, sg-300]
    Joined over added, small corpus: [small-addition, add+dvrs-300+sg-300]
    Joined over added, large corpus: [large-addition, add+dvrs-300+sg-300]
    Oracle over joined, small corpus: [small-oracle]
    Oracle over joined, large corpus: [large-oracle]
    DVRS over skip-gram on meaning, small corpus: [semantic, sg-300]
    DVRS on paragraphs over DVRS on sentences: [wide-context]

caveats:
  - >-
    Garten et al. name no stop list, though DVRS's parent model has one. So each claim on DVRS is judged with one and as
    written. A claim that falls short is judged under the further readings too.
  - >-
    A claim of Garten et al. that turns on how long a sentence is can only fail on this corpus, and one that sets
    DVRS's sentences against its paragraphs is tested only if skip-gram finds the two alike.

abbreviations:
  BEAGLE: Jones and Mewhort's model of word meaning and order, on which DVRS builds.
