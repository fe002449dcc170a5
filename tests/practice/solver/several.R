# Simultaneous intervals and totals for mtcars. `Rscript several.R > several.txt` remakes the figures.
show <- function(label, formula, at, level, sigma = NULL) {
  fit <- lm(formula, mtcars); X0 <- model.matrix(delete.response(terms(fit)), at)
  g <- nrow(X0); p <- fit$rank; df <- if (is.null(sigma)) fit$df.residual else Inf
  pr <- predict(fit, at, se.fit = TRUE, scale = sigma); s <- pr$residual.scale
  new <- sqrt(pr$se.fit^2 + s^2); t <- qt((1 + level) / 2, df); B <- qt(1 - (1 - level) / (2 * g), df)
  V <- sum(X0 %*% summary(fit)$cov.unscaled %*% t(X0)) * s^2
  half <- list(working_hotelling = sqrt(p * qf(level, p, df)) * pr$se.fit, bonferroni_mean = B * pr$se.fit,
    bonferroni_prediction = B * new, scheffe_prediction = sqrt(g * qf(level, g, df)) * new,
    mean_interval = t * pr$se.fit, prediction_interval = t * new)
  r <- list()
  for (j in 1:g) for (n in names(half)) r[[paste0("case", j, "_", n)]] <- unname(pr$fit[j] + c(-1, 1) * half[[n]][j])
  r$total_mean_interval <- sum(pr$fit) + c(-1, 1) * t * sqrt(V)
  r$total_prediction_interval <- sum(pr$fit) + c(-1, 1) * t * sqrt(V + g * s^2)
  for (n in names(r)) cat(label, n, sprintf("%.13g", r[[n]]), "\n")
}
show("line", mpg ~ wt, data.frame(wt = 2:4), 0.95)
show("origin", mpg ~ wt - 1, data.frame(wt = c(2, 4)), 0.9)
show("known", mpg ~ wt, data.frame(wt = 2:4), 0.99, sigma = 3)
show("mpg", mpg ~ wt + hp, data.frame(wt = c(2.5, 3.5), hp = c(100, 200)), 0.9)
show("qsec", qsec ~ wt + hp, data.frame(wt = c(2.5, 3.5), hp = c(100, 200)), 0.9)
