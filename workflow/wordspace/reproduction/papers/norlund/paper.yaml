# The paper's own numbers and stated settings. Nothing in this file was measured by this project.
name: Norlund
citation:
  subject: Random Indexing with learned context windows (PAR-RI)
  authors: Tobias Norlund, David Nilsson and Magnus Sahlgren
  year: 2016
  title: Parameterized context windows in Random Indexing
  venue: Proceedings of the 1st Workshop on Representation Learning for NLP
  pages: 166–173
  doi: 10.18653/v1/W16-1619

tables:
  norlund-table2:
    short_name: Table 2
    corpus: a dump of all of Wikipedia
    decimals: 2
    columns: [error_start, error, fitted_start, fitted]
    rows: [{models: [ri-10], numbers: [0.28, 0.19, 0.21, 0.62]}]
  norlund-table7: &table7
    short_name: Table 7
    corpus: a dump of all of Wikipedia
    decimals: 2
    remark: The paper's table calls PAR-RI "ATT-RI".
    columns: [mlp pl05, mlp sst, cnn pl05, cnn sst]
    rows: # each cell has the mean, maximum, standard deviation and minimum, in percent
      - {models: [rand], unit_length: false, numbers: [[68.23, 69.58, 0.98, 66.32], [69.89, 71.11, 0.83, 68.64],
          [72.12, 72.91, 0.50, 71.28], [76.99, 77.94, 0.76, 75.50]]}
      - {models: [ri-2], numbers: [[72.45, 74.91, 2.99, 66.54], [75.13, 77.98, 2.54, 73.75],
          [76.18, 76.60, 0.35, 75.51], [81.83, 82.72, 0.39, 81.39]]}
      - {models: [ri-2], update: vectors, numbers: [[73.62, 74.16, 0.77, 71.42], [77.91, 78.80, 0.82, 76.11],
          [75.67, 76.26, 0.63, 74.22], [81.31, 81.89, 0.38, 80.78]]}
      - {models: [ri-10], update: theta, numbers: [[72.45, 74.83, 2.20, 68.90], [78.03, 79.63, 1.60, 74.46],
          [77.55, 78.08, 0.31, 77.09], [81.77, 82.64, 0.60, 80.66]]}
      - {models: [sgns], numbers: [[73.84, 74.76, 1.14, 71.57], [77.27, 79.57, 3.13, 70.02],
          [77.92, 78.34, 0.24, 77.55], [83.44, 84.00, 0.51, 82.00]]}
      - {models: [glove], numbers: [[71.29, 73.67, 1.67, 68.60], [76.26, 77.32, 1.66, 71.61],
          [77.35, 77.77, 0.34, 76.79], [81.56, 82.06, 0.34, 80.78]]}
    figure:
      name: figure1
      title: Figure 1
      row_titles:
        good reliable positive bad: Adjectives
        the and of but: “Determiners”
        tolkien show tv warfare: Nouns
  norlund-table7-sound: {<<: *table7, twin_of: norlund-table7, figure: null}

# A table lists each setting that differs from these. They include the values that only the authors' code gives.
settings:
  rand: {train: random, dim: 2000, bound: 0.25}
  ri-2: &ri {train: ri, dim: 2000, window: 2, damping: 60, nonzeros: 10, counts: running}
  ri-10: {<<: *ri, window: 10}
  sgns: {train: word2vec, architecture: skipgram, dim: 300, window: 2, negatives: 5, sample: 0, rate: 0.025, epochs: 5}
  glove: {train: glove, dim: 300, window: 2, epochs: 15, x_max: 10, alpha: 0.75, rate: 0.05}
  simlex: {rate: 1, epochs: 500, scale: 10}
  mlp: {hidden: 120, l2: 0.001, rate: 0.01, epochs: 100, patience: 20, start: glorot, order: fixed, threshold: sgd}
  cnn: {filters: 100, min_height: 3, max_height: 5, dropout: 0.5, max_norm: 3, bound: output, decay: 0.95, batch: 50, epochs: 25}
runs: 10

settings_tables:
  - name: table1
    title: "Table 1: settings of PAR-RI"
    beside: norlund-table2
    of: ri-10
    descriptions: &ri-keys
      <<: &sizes {dim: Dimensions (d), window: Window (k)}
      damping: Constant of the frequency weight (c)
      nonzeros: Non-zero elements of an index vector (epsilon)
  - name: table3
    title: "Table 3: settings of the CNN"
    beside: norlund-table7
    of: cnn
    descriptions:
      filters: Filters of each height
      min_height: Smallest height
      max_height: Largest height
      dropout: Dropout rate (p)
      max_norm: Largest length of a filter (s)
  - {name: table4, title: "Table 4: settings of RI", beside: norlund-table7, of: ri-2, descriptions: *ri-keys}
  - name: table5
    title: "Table 5: settings of SGNS"
    beside: norlund-table7
    of: sgns
    descriptions:
      <<: *sizes
      negatives: Negative samples
      sample: Down-sampling threshold (0 is none)
      rate: Starting rate
      epochs: Epochs
  - name: table6
    title: "Table 6: settings of GloVe"
    beside: norlund-table7
    of: glove
    descriptions:
      <<: *sizes
      epochs: Epochs
      x_max: Cut-off of the weighting function
      alpha: Exponent of the weighting function
      rate: Starting rate

effects:
  title: "Norlund et al.: film reviews"
  rows:
    PAR-RI over RI (MLP, SST): [theta-helps, mlp]
    PAR-RI over RI (CNN, PL05): [theta-helps, cnn]
    PAR-RI over SGD-RI (MLP, SST): [best-for-mlp, ri-2+vectors]
    SGD-RI over RI (MLP, SST): [updates-help-mlp, sst]
    SGD-RI over RI (CNN, PL05): [updates-leave-cnn, pl05]
    RI over random vectors (MLP, SST): [beats-random, ri-2, mlp, sst]
    RI over random vectors (CNN, PL05): [beats-random, ri-2, cnn, pl05]
    GloVe over random vectors (CNN, PL05): [glove-beats-random, cnn, pl05]

caveats:
  - >-
    Norlund et al. trained on all of Wikipedia, and less text harms some rows of their Table 7 more than others. So a
    claim on that table can only fail on this corpus, which does not refute it for theirs.
  - >-
    Table 7 has the authors' MLP, which meets the sentences in one fixed order and so ends with its threshold far off.
    Its twin has a sound MLP, which shuffles them, refits the threshold and never stops early. Each claim on the MLP has a
    verdict under both, and a single verdict only if the two agree. Our controls count only the sound one.
  - >-
    GloVe is judged apart, since it needs more text than the other embeddings to beat RAND, which is far wider. Until it
    does, it could only trail them, and could not be their equal.
  - >-
    Norlund et al. do not say which run their Figure 1 shows. Its curves are the CNN's, so the claims on it are tested
    in both of those cells.

abbreviations:
  ATT-RI: The name of PAR-RI in Table 7 of Norlund et al.
