# The peer of glove.py: fits rsparse's GloVe to shuffled counts, and writes word plus context vectors.
arguments <- commandArgs(trailingOnly = TRUE)
n <- as.list(setNames(as.numeric(arguments[-(1:2)]), c("cells", "size", "dim", "epochs", "x_max", "alpha", "rate", "threads")))
input <- file(arguments[1], "rb")
words <- readBin(input, "integer", n$cells)
contexts <- readBin(input, "integer", n$cells)
counts <- readBin(input, "numeric", n$cells, size = 4)
close(input)
set.seed(1)
x <- Matrix::sparseMatrix(words, contexts, x = counts, dims = c(n$size, n$size), index1 = FALSE, repr = "T")
# rsparse starts from U(-0.5, 0.5). GloVe's authors divide that by the dimensions, as wordspace does.
start <- function(count) runif(count, -0.5, 0.5) / n$dim
init <- list(
  w_i = matrix(start(n$dim * n$size), n$dim), b_i = start(n$size),
  w_j = matrix(start(n$dim * n$size), n$dim), b_j = start(n$size)
)
model <- rsparse::GloVe$new(rank = n$dim, x_max = n$x_max, learning_rate = n$rate, alpha = n$alpha, init = init)
main <- model$fit_transform(x, n_iter = n$epochs, convergence_tol = -1, n_threads = n$threads)
writeBin(as.vector(t(main) + model$components), arguments[2], size = 4)
