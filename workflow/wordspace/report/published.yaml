# The papers' own numbers and stated settings. Nothing in this file was measured by this project.
#   Garten, Sagae, Ustun and Dehghani (2015). Combining Distributed Vector Representations for Words.
#   Norlund, Nilsson and Sahlgren (2016). Parameterized Context Windows in Random Indexing.

corpus:
  garten-table1: enwik8
  garten-table2: enwik9
  garten-table3: enwik9
  norlund-table2: a dump of all of Wikipedia
  norlund-table7: a dump of all of Wikipedia

analogies: # overall, semantic, syntactic
  garten-table1:
    DVRS-300: [0.23, 0.31, 0.15]
    DVRS-1024: [0.27, 0.40, 0.17]
    SG-300: [0.30, 0.24, 0.34]
    SG-1024: [0.25, 0.17, 0.32]
    Add DVRS-300, SG-300: [0.32, 0.31, 0.33]
    Concatenate DVRS-300, SG-300: [0.39, 0.38, 0.39]
    Add DVRS-1024, SG-1024: [0.36, 0.33, 0.38]
    Concatenate DVRS-1024, SG-1024: [0.38, 0.36, 0.40]
    Concatenate DVRS-1024, SG-300: [0.38, 0.38, 0.39]
    Oracle DVRS-1024, SG-300: [0.41, 0.44, 0.39]
  garten-table2:
    DVRS-300: [0.41, 0.59, 0.26]
    DVRS-1024: [0.43, 0.62, 0.28]
    SG-300: [0.64, 0.69, 0.60]
    SG-1024: [0.57, 0.60, 0.55]
    Add DVRS-300, SG-300: [0.64, 0.72, 0.58]
    Concatenate DVRS-300, SG-300: [0.67, 0.74, 0.60]
    Add DVRS-1024, SG-1024: [0.60, 0.66, 0.55]
    Concatenate DVRS-1024, SG-1024: [0.61, 0.68, 0.55]
    Concatenate DVRS-1024, SG-300: [0.66, 0.73, 0.60]
    Oracle DVRS-1024, SG-300: [0.70, 0.79, 0.62]
  garten-table3:
    SG para win 50: [0.596, 0.648, 0.554]
    SG sent win 50: [0.594, 0.648, 0.550]
    SG sent win 10: [0.640, 0.682, 0.607]
    CBOW para win 50: [0.603, 0.672, 0.547]
    CBOW sent win 50: [0.599, 0.661, 0.548]
    CBOW sent win 10: [0.635, 0.673, 0.604]
    DVRS sent: [0.407, 0.590, 0.259]
    DVRS para: [0.409, 0.592, 0.261]
    Concatenate SG sent win 10, CBOW sent win 10: [0.655, 0.711, 0.609]
    Concatenate SG sent win 10, CBOW para win 50: [0.664, 0.735, 0.607]
    Concatenate SG sent win 10, SG para win 50: [0.662, 0.720, 0.614]
    Concatenate CBOW sent win 10, CBOW para win 50: [0.660, 0.727, 0.605]
    Concatenate DVRS para, SG sent win 10: [0.671, 0.744, 0.612]
    Concatenate DVRS sent, DVRS para: [0.426, 0.616, 0.273]
    Concatenate DVRS sent, CBOW para win 50: [0.645, 0.741, 0.566]
    Concatenate DVRS sent, SG sent win 10: [0.666, 0.739, 0.606]

decimals: {garten-table1: 2, garten-table2: 2, garten-table3: 3}

remarks:
  garten-table1: The paper prints 2048 as the size of the sum of two 1024-dimensional spaces, which is a misprint.
  norlund-table7: The paper's table calls PAR-RI "ATT-RI".

simlex: # before and after the fit
  norlund-table2: {error: [0.28, 0.19], spearman: [0.21, 0.62]}

sentiment: # mean, maximum, standard deviation and minimum, in percent
  norlund-table7:
    mlp:
      RAND: {pl05: [68.23, 69.58, 0.98, 66.32], sst: [69.89, 71.11, 0.83, 68.64]}
      RI: {pl05: [72.45, 74.91, 2.99, 66.54], sst: [75.13, 77.98, 2.54, 73.75]}
      SGD-RI: {pl05: [73.62, 74.16, 0.77, 71.42], sst: [77.91, 78.80, 0.82, 76.11]}
      PAR-RI: {pl05: [72.45, 74.83, 2.20, 68.90], sst: [78.03, 79.63, 1.60, 74.46]}
      SGNS: {pl05: [73.84, 74.76, 1.14, 71.57], sst: [77.27, 79.57, 3.13, 70.02]}
      GloVe: {pl05: [71.29, 73.67, 1.67, 68.60], sst: [76.26, 77.32, 1.66, 71.61]}
    cnn:
      RAND: {pl05: [72.12, 72.91, 0.50, 71.28], sst: [76.99, 77.94, 0.76, 75.50]}
      RI: {pl05: [76.18, 76.60, 0.35, 75.51], sst: [81.83, 82.72, 0.39, 81.39]}
      SGD-RI: {pl05: [75.67, 76.26, 0.63, 74.22], sst: [81.31, 81.89, 0.38, 80.78]}
      PAR-RI: {pl05: [77.55, 78.08, 0.31, 77.09], sst: [81.77, 82.64, 0.60, 80.66]}
      SGNS: {pl05: [77.92, 78.34, 0.24, 77.55], sst: [83.44, 84.00, 0.51, 82.00]}
      GloVe: {pl05: [77.35, 77.77, 0.34, 76.79], sst: [81.56, 82.06, 0.34, 80.78]}

# How each row of the papers' tables is made, from the models under `settings`.
rows:
  garten-table1: &experiment1
    DVRS-300: {model: dvrs-300}
    DVRS-1024: {model: dvrs-1024}
    SG-300: {model: sg-300}
    SG-1024: {model: sg-1024}
    Add DVRS-300, SG-300: {add: [dvrs-300, sg-300]}
    Concatenate DVRS-300, SG-300: {concat: [dvrs-300, sg-300]}
    Add DVRS-1024, SG-1024: {add: [dvrs-1024, sg-1024]}
    Concatenate DVRS-1024, SG-1024: {concat: [dvrs-1024, sg-1024]}
    Concatenate DVRS-1024, SG-300: {concat: [dvrs-1024, sg-300]}
    Oracle DVRS-1024, SG-300: {oracle: [dvrs-1024, sg-300]}
  garten-table2: *experiment1
  garten-table3:
    SG para win 50: {model: sg-para-50}
    SG sent win 50: {model: sg-sent-50}
    SG sent win 10: {model: sg-sent-10}
    CBOW para win 50: {model: cbow-para-50}
    CBOW sent win 50: {model: cbow-sent-50}
    CBOW sent win 10: {model: cbow-sent-10}
    DVRS sent: {model: dvrs-sent}
    DVRS para: {model: dvrs-300}
    Concatenate SG sent win 10, CBOW sent win 10: {concat: [sg-sent-10, cbow-sent-10]}
    Concatenate SG sent win 10, CBOW para win 50: {concat: [sg-sent-10, cbow-para-50]}
    Concatenate SG sent win 10, SG para win 50: {concat: [sg-sent-10, sg-para-50]}
    Concatenate CBOW sent win 10, CBOW para win 50: {concat: [cbow-sent-10, cbow-para-50]}
    Concatenate DVRS para, SG sent win 10: {concat: [dvrs-300, sg-sent-10]}
    Concatenate DVRS sent, DVRS para: {concat: [dvrs-sent, dvrs-300]}
    Concatenate DVRS sent, CBOW para win 50: {concat: [dvrs-sent, cbow-para-50]}
    Concatenate DVRS sent, SG sent win 10: {concat: [dvrs-sent, sg-sent-10]}
  norlund-table2:
    PAR-RI: {model: ri-10}
  norlund-table7:
    RAND: {model: rand, unit_length: false}
    RI: {model: ri-2}
    SGD-RI: {model: ri-2, update: vectors}
    PAR-RI: {model: ri-10, update: theta}
    SGNS: {model: sgns}
    GloVe: {model: glove}

# A table lists each setting that differs from these.
# For Norlund et al. they include the values that only the authors' published code gives.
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
  rand: {train: random, dim: 2000, bound: 0.25}
  ri-2: &ri {train: ri, dim: 2000, window: 2, damping: 60, nonzeros: 10, counts: running}
  ri-10: {<<: *ri, window: 10}
  sgns: {train: word2vec, architecture: skipgram, dim: 300, window: 2, negatives: 5, sample: 0, rate: 0.025, epochs: 5}
  glove: {train: glove, dim: 300, window: 2, epochs: 15, x_max: 10, alpha: 0.75, rate: 0.05}
  simlex: {rate: 1, epochs: 500, scale: 10}
  mlp: {hidden: 120, l2: 0.001, rate: 0.01, epochs: 100, patience: 20, start: glorot, order: fixed}
  cnn: {filters: 100, min_height: 3, max_height: 5, dropout: 0.5, max_norm: 3, bound: output, decay: 0.95, batch: 50, epochs: 25}

runs: 10
