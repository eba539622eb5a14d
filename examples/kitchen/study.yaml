# A study of your own. From the repository's root:
#   snakemake --cores 2 --configfile examples/kitchen/study.yaml
# The files were made up for this example and their labels are model-labelled. They show the formats, and are far too
# small to give meaningful scores. Paths start from the folder that you run in.
study: example
studies:
  example:
    title: Kitchen words
    runs: 2
    corpora:
      recipes: {paths: [examples/kitchen/recipes], min_count: 1}
    data:
      questions: {path: examples/kitchen/questions.txt}
      pairs: {path: examples/kitchen/pairs.csv}
      reviews: {path: examples/kitchen/reviews.tsv}
    models:
      mine: {train: dvrs, dim: 50}
      ri: {train: ri, dim: 100, window: 3, damping: 1}
      existing: {vectors: examples/kitchen/existing.vec}
    tables:
      words:
        title: Analogies and similarity
        corpus: recipes
        analogies: questions
        similarity: [pairs]
        rows: [mine, existing, {label: Both together, concat: [mine, existing]}]
      reviews:
        kind: sentiment
        title: Reviews
        corpus: recipes
        datasets: [reviews]
        classifiers: [mlp]
        figure_words: [fresh, stale]
        rows: [mine, {label: PAR-RI, model: ri, update: theta}]
