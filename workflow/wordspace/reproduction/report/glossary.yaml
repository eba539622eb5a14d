# What the pages explain wherever it appears. A term is found by its name, or by `pattern` if it has one.
# An abbreviation also opens to its meaning where it stands.
abbreviations:
  DVRS: >-
    Distributed Vector Representations in Sigma: a word's vector is a sum of random vectors, for the words of its
    context and for the order of its neighbours.
  SG: "Skip-gram: the word2vec model that predicts the context from the word."
  SGNS: Skip-gram with negative sampling.
  CBOW: "Continuous bag of words: the word2vec model that predicts the word from its context."
  RI: "Random Indexing: a word's vector is the sum of its neighbours' sparse random index vectors."
  PAR-RI: Parameterised Random Indexing, which learns a weight θ for each position in each word's window.
  SGD-RI: Random Indexing vectors that the classifier goes on to train, by stochastic gradient descent.
  RAND: Random vectors, which have learned nothing from the corpus.
  GloVe: "Global Vectors: vectors fitted to the logarithms of the co-occurrence counts."
  PPMI-SVD: Positive pointwise mutual information of words and contexts, reduced by singular value decomposition.
  PPMI-RI: Positive pointwise mutual information of words and contexts, times random index vectors.
  TF-IDF: "Term frequency times inverse document frequency: weighted counts, with no word vectors."
  MLP: "Multi-layer perceptron: a classifier with one hidden layer, which reads the sum of a sentence's vectors."
  CNN: "Convolutional neural network: a classifier that reads a sentence's vectors in order."
  PL05: Pang and Lee's 2005 set of positive and negative sentences from film reviews.
  SST: The Stanford Sentiment Treebank, as whole sentences without the neutral ones.
  SimLex: SimLex-999, a set of word pairs that people scored for similarity.
  WordSim: WordSim-353, a set of word pairs that people scored for relatedness.
  MEN: A set of 3,000 word pairs that people scored for relatedness.
  3CosAdd: Answers "a is to b as c is to what?" with the word closest to b − a + c.
  3CosMul: Answers an analogy by multiplying and dividing the three cosines, where 3CosAdd adds and subtracts them.
  L1: The L1 norm is the sum of the absolute values.
  θ: PAR-RI's weight for one position in one word's context window. With θ = 1 everywhere, PAR-RI is Random Indexing.
  ρ: Spearman's rank correlation between the vectors' cosines and people's scores.
terms:
  word2vec: {meaning: "The skip-gram and CBOW models of Mikolov et al."}
  FastText: {meaning: "word2vec in which a word is also made of its character n-grams."}
  batched: {meaning: "This project's implementation of word2vec. The other engine is gensim's."}
  "enwik8, enwik9": {pattern: "enwik[89]", meaning: "The first 100 million and 1,000 million bytes of a 2006 dump of Wikipedia."}
  stand-in: {meaning: "A corpus that takes the place of the paper's, and is not the same text."}
  "-300, -1024": {pattern: '(?:DVRS|SG|CBOW)-\d+', meaning: "The number of dimensions."}
  "sent, para": {pattern: "sent|para", meaning: "The context ends with the sentence, or with the paragraph."}
  "win, k": {pattern: 'win \d+|k=\d+', meaning: "The window: how many words on each side count as context."}
  both: {pattern: "(?:SG|CBOW) both", meaning: "The sum of word2vec's word and context vectors."}
  Add: {meaning: "The sum of the parts' unit-length vectors."}
  Concatenate: {pattern: "[Cc]oncatenat(?:e|ed|ion)", meaning: "The parts' unit-length vectors, end to end."}
  Oracle: {pattern: "[Oo]racle", meaning: "Counts a question as right if any of the parts gets it right."}
  Scalar: {pattern: "[Ss]calar", meaning: "One learned factor for each word, in the place of θ's one for each position."}
  recipe: {pattern: "[Tt]he recipe", meaning: "The blend of models and spelling that the command wordspace build makes."}
  x_max: {meaning: "The count above which GloVe gives a pair of words no more weight."}
  Size: {meaning: "The number of dimensions. An oracle has those of each part."}
  Overall: {meaning: "The share of all the analogies that are answered rightly."}
  Semantic: {pattern: "[Ss]emantic", meaning: "Analogies of meaning, such as Athens is to Greece as Oslo is to Norway."}
  Syntactic: {pattern: "[Ss]yntactic", meaning: "Analogies of form, such as bad is to worse as big is to bigger."}
  Development: {pattern: "[Dd]evelopment", meaning: "Questions that are kept apart from the test, for making choices."}
  Coverage: {pattern: "[Cc]overage", meaning: "The share of the questions, pairs or running words that the vectors know."}
  Held-out: {pattern: "[Hh]eld-out", meaning: "Scored by a fit that did not see this pair."}
  stop list: {meaning: "Very common words, such as \"the\", that DVRS leaves out of its context. The paper names none."}
  as written: {pattern: "[Aa]s written", meaning: "DVRS by the paper's equations alone, with no stop list."}
  reduced: {pattern: 'reduced|\d+ of \d+ (?:\w+ )?(?:epochs|runs)', meaning: "Made with fewer epochs or runs than the paper's."}
  other settings: {meaning: "Made with settings that differ from the paper's. The notes of its table name them."}
  corrected: {meaning: "The wider interval, after Bonferroni's correction, that it takes to count against a claim."}
  +edits: {pattern: '\w+\+edits', meaning: "The code had changes that were not committed."}
