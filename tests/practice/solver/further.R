# Reads questions from standard input, and prints what lm() says of each. A question is one line:
# its transform, whether it has an intercept, its level, n, its predictors' number, X, y and x0.
scales <- list(
  none = list(identity, identity), ln = list(log, exp), log10 = list(log10, function(v) 10^v),
  sqrt = list(sqrt, function(v) pmax(v, 0)^2)
)
for (line in readLines("stdin")) {
  words <- strsplit(line, " ")[[1]]
  scale <- scales[[words[1]]]
  numbers <- as.numeric(words[-1])
  level <- numbers[2]; n <- numbers[3]; k <- numbers[4]; rest <- numbers[-(1:4)]
  X <- matrix(rest[1:(n * k)], n, k, byrow = TRUE)
  y <- scale[[1]](rest[n * k + 1:n])
  at <- data.frame(X = I(matrix(tail(rest, k), 1)))
  fit <- if (numbers[1] == 1) lm(y ~ X) else lm(y ~ 0 + X)
  table <- summary(fit)
  sums <- anova(fit)
  results <- list(
    estimate = coef(table)[, 1], se = coef(table)[, 2], t = coef(table)[, 3],
    interval = t(confint(fit, level = level)), s = table$sigma, R2 = table$r.squared,
    SSR = sums[1, "Sum Sq"], SSE = sums[2, "Sum Sq"], MSR = sums[1, "Mean Sq"],
    F = sums[1, "F value"],
    mean = scale[[2]](predict(fit, at, interval = "confidence", level = level)),
    new = scale[[2]](predict(fit, at, interval = "prediction", level = level))
  )
  fields <- sapply(results, function(v) paste(sprintf("%.17g", v), collapse = ", "))
  cat("{", paste0('"', names(results), '": [', fields, "]", collapse = ", "), "}\n")
}
