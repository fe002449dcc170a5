"""At x₀ the estimated mean has covariance h₀Σ; predicting a new case has (1 + h₀)Σ."""
