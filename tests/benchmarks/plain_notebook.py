"""The home page's picture as one would first write it: a marimo slider, and pyplot."""

import marimo

__generated_with = "0.26.1"
app = marimo.App()

with app.setup:
    import marimo as mo
    import matplotlib.pyplot as plt
    import numpy as np

    from mvlesson.course.datasets import dataset
    from mvlesson.numeric import fit


@app.cell
def _():
    _all = dataset("penguins")
    birds = _all[(_all["species"] == "Chinstrap") & (_all["year"] == 2007)]
    X = np.column_stack([np.ones(len(birds)), birds["body_mass_g"] / 1000])
    Y = np.column_stack([birds["bill_length_mm"], birds["bill_depth_mm"]])
    model = fit(X, Y)
    masses = np.linspace(2.45, 4.85, 49)
    h0 = model.h0(np.column_stack([np.ones(49), masses]))
    x0 = mo.ui.slider(2.45, 4.85, 0.05, value=4.2, label="x₀", full_width=True)
    x0
    return X, Y, h0, masses, model, x0


@app.cell
def _(X, Y, h0, masses, model, x0):
    point = model.at([1, x0.value])
    figure, (plane, split) = plt.subplots(1, 2, figsize=(8, 3.5))
    plane.plot(*(point.fitted + Y - model.predict(X)).T, ".", color="grey")
    plane.plot(*point.mean.region().outline().T, label="mean")
    plane.plot(*point.new.region().outline().T, "--", label="new case")
    plane.set(xlim=(32, 65), ylim=(12, 24), xlabel="bill length (mm)", ylabel="bill depth (mm)")
    plane.legend(loc="upper left")
    split.stackplot(masses, h0, np.ones(49), alpha=0.3)
    split.bar(x0.value, [1 + point.h0, point.h0], width=0.1)
    split.plot(X[:, 1], np.zeros(len(X)), "|")
    split.set(xlabel="body mass x₀ (kg)", ylabel="multiples of σ²")
    figure
    return


if __name__ == "__main__":
    app.run()
