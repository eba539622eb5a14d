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
    claims: # each gets a verdict on the page; a row's id is what it is made of
      joining-helps:
        statement: Joining the two spaces beats each of them on similarity
        table: words
        score: pairs
        compare: {row: concat+mine+existing, minus: [mine, existing]}
      alike-on-reviews:
        statement: PAR-RI and my DVRS classify the reviews about equally well (within 10 points)
        table: reviews
        within: 10
        compare: {row: ri+theta, minus: mine}
