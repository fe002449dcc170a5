"""Answers as careless students type or paste them. The verdicts are model-labelled."""

import json
from pathlib import Path

import pytest

from mvlesson.practice import check

SAMPLES = Path(__file__).with_name("typed_answers.jsonl").read_text(encoding="utf-8").splitlines()

# For each part and outcome (a verdict or a mistake's id), answers parted by ¦. ⏎ is a line break
# and ⇥ is a tab.
TYPED = {
    ("two-outcome", "fitted", "correct"): r"""
        [12, 19] ¦ [12 19] ¦ {12, 19} ¦ <12, 19> ¦ ⟨12, 19⟩ ¦ 12, 19 ¦ 12;19 ¦ 12⏎19 ¦ 12⇥19
        [12; 19] ¦ [[12], [19]] ¦ [[12]⏎ [19]] ¦ [[12, 19]] ¦ [[12 19]] ¦ (12, 19)' ¦ (12,19)^T
        (12, 19)ᵀ ¦ 12 and 19 ¦ 12 & 19 ¦ 12 | 19 ¦ (12, 19). ¦ 12, 19, ¦ (12, 19,) ¦ 12 ,19
        (12.0, 19.0) ¦ 12.0,19.0 ¦ [12. 19.] ¦ array([12., 19.]) ¦ np.array([12, 19]) ¦ c(12L, 19L)
        array([12, 19], dtype=int64) ¦ (np.float64(12.0), np.float64(19.0)) ¦ t(c(12, 19))
        ŷ = (12, 19) ¦ ŷ₀ = (12, 19) ¦ \hat{y}_0 = (12, 19) ¦ y1 = 12, y2 = 19 ¦ y1=12 y2=19
        y1 = 12 and y2 = 19 ¦ y1 = 10 + 2 = 12, y2 = 20 - 1 = 19 ¦ y1: 12⏎y2: 19 ¦ y1, y2 = 12, 19
        (y1, y2) = (12, 19) ¦ (y1 = 12, y2 = 19) ¦ c(y1 = 12, y2 = 19) ¦ y = 12, 19
        y1 y2 ⏎12 19  ¦ y1 y2⏎[1,] 12 19 ¦   y1 y2⏎1 12 19 ¦  1  2 ⏎12 19 ¦ y1⇥y2⏎12⇥19
        [,1] [,2]⏎[1,]   12   19 ¦ [,1]⏎[1,]   12⏎[2,]   19 ¦ > x0 %*% B⏎[1] 12 19 ¦ ## [1] 12 19
        y1    12⏎y2    19⏎dtype: int64 ¦ ans =⏎⏎    12    19⏎ ¦ Out[3]: array([12, 19])
        x0 B ¦ x₀B̂ ¦ x0 %*% B ¦ x_0\hat{B} ¦ (1,1)[10 20; 2 -1] ¦ [1 1]*[10 20;2 -1]
        (10, 20) + (2, -1) ¦ 10+2 20-1 ¦ 10 + 2, 20 - 1 ¦ [10 + 2  20 - 1] ¦ (10+2) (20-1)
        (10 + 2(1), 20 + (-1)(1)) ¦ (10 + 2, 20 + -1) ¦ (+12, +19) ¦ (10+2, 20-1) = (12, 19)
        \begin{pmatrix}12 & 19\end{pmatrix} ¦ \begin{bmatrix} 12 \\ 19 \end{bmatrix} ¦ $(12,\ 19)$
        \left(12,\,19\right) ¦ \(12, 19\) ¦ （１２，１９） ¦ 12,0⇥19,0 ¦ 12,19⇥ ¦ (12; 19)
    """,
    ("two-outcome", "fitted", "dropped-intercept"): "2 -1 ¦ [2 –1] ¦ c(2,-1) ¦ 2,-1 ¦ [1]  2 -1",
    ("two-outcome", "fitted", "incorrect"): "12 ¦ 12.19 ¦ 12 19 31 ¦ 12 - 19 ¦ (12, 20) ¦ B ¦ 10 20",
    ("two-outcome", "fitted", "unreadable"): """
        (12, 19 ¦ 12, 19) ¦ (12, 19] ¦ 12,,19 ¦ 12, ¦ (12, ?) ¦ () ¦ c() ¦ y1 = 12, y2 = ¦ 12 or 19
    """,
    ("two-outcome", "h0", "correct"): r"""
        0.30 ¦ +0.3 ¦ 00.3 ¦ 3e-1 ¦ 3E-01 ¦ 3 x 10^-1 ¦ 3×10⁻¹ ¦ 3*10**-1 ¦ 3 \times 10^{-1} ¦ 30 %
        30\% ¦ 30 percent ¦ 0.30000000000000004 ¦ 0.29999999999999993 ¦ 3 / 10 ¦ 3÷10 ¦ 3⁄10
        ³⁄₁₀ ¦ ⅕ + ⅒ ¦ 6/20 ¦ 3 over 10 ¦ \frac{3}{10} ¦ \dfrac{3}{10} ¦ \tfrac15+\frac1{10}
        $0.3$ ¦ $$\frac{3}{10}$$ ¦ \[0.3\] ¦ \boxed{0.3} ¦ \mathbf{0.3} ¦ **0.3** ¦ `0.3` ¦ "0.3"
        0{,}3 ¦ 0,30 ¦ 0,300 ¦ 0,2 + 0,1 ¦ 0·3 ¦ 0.2+0.1 ¦ 0.2 +0.1 ¦ 0.4 -0.1 ¦ 0.2⏎+ 0.1 ¦ (0.3)
        h0 = 1/5 + 1/10 = 0.3 ¦ h₀ ≈ 0.3 ¦ h_0 = 0.3 ¦ h_{0} \approx 0.3 ¦ = 0.3 ¦ ≈0.3 ¦ ~0.3
        h0: 0.3 ¦ h0 <- 0.3 ¦ h0 is 0.3 ¦ The answer is 0.3. ¦ about 0.3 ¦ 0.3? ¦ 0.3 = h0 ¦ 0.3;
        h0 = x0(X'X)^-1 x0' = 0.3 ¦ h0 = 1/5 + 1/10⏎= 0.3 ¦ 1/5 + 1^2/10 ¦ 1/5 + (1-0)²/10
        (b) 0.3 ¦ 0.300 (3 s.f.) ¦ 0.30 to 2dp ¦ [1] 0.3 ¦ [,1]⏎[1,]  0.3 ¦ array([[0.3]]) ¦ [0.3]
        np.float64(0.30000000000000004) ¦ Fraction(3, 10) ¦ sqrt(0.09) ¦ √0.09 ¦ 0.09^(1/2)
        [1 1][0.2 0; 0 0.1][1; 1] ¦ (1,1) diag(1/5, 1/10) (1,1)' ¦ [1 1]*inv([5 0;0 10])*[1;1]
        c(1,1) %*% solve(diag(c(5,10))) %*% c(1,1) ¦ x0 (X'X)^-1 x0' ¦ 5^-1 + 10^-1 ¦ =3/10
        ans = 0.3000 ¦ 0.3 (= 3/10) ¦ h0 = 1/5 + 1/10⏎h0 = 0.3 ¦ 0.3 # leverage ¦ 1⏎0.3 ¦ h0 = 0,3
    """,
    ("two-outcome", "h0", "unreadable"): r"""
        ? ¦ . ¦ - ¦ h0 ¦ h0 = ¦ 3/ ¦ /10 ¦ 3//10 ¦ 0..3 ¦ 1/0 ¦ 0/0 ¦ sqrt(-1) ¦ NaN ¦ inf ¦ NA ¦ n/a
        not 0.3 ¦ h0 != 0.3 ¦ h0 ≠ 0.3 ¦ h0 >= 0.3 ¦ h0 < 0.3 ¦ h0 > 0.3 ¦ h0 = 0.3 or h0 = 1.3
        \frac{3}{ ¦ \frac{3} ¦ 1,200 ¦ idk ¦ dunno ¦ see above ¦ 0.3 apples ¦ O.3 ¦ 3! ¦ 🙂 ¦ 0x1F
        <script>alert(1)</script> ¦ exec("1") ¦ \input{x} ¦ 0.3 + ¦ 0.3 * ¦ 2^ ¦ 3e-
    """,
    ("two-outcome", "h0", "incorrect"): """
        0.3 1.3 ¦ 0.3, 1.3 ¦ 0.3 and 1.3 ¦ 0.31 ¦ 0.2999 ¦ 3 ¦ 1/3 ¦ 0.3% ¦ 1/5 + 1/10 = 0.4 ¦ 0.3Σ
    """,
    ("two-outcome", "h0", "added-new-error"): "1.3 ¦ 1 + 0.3",
    ("two-outcome", "mean_cov", "correct"): r"""
        matrix(c(1.2,0.3,0.3,2.7),2,2) ¦ matrix(c(1.2, .3, .3, 2.7), nrow = 2) ¦ 0.3*matrix(c(4,1,1,9),2)
        matrix(c(1.2,0.3,⏎  0.3,2.7), ncol=2, byrow=TRUE) ¦ matrix(data=c(1.2,.3,.3,2.7),2,byrow=T)
        rbind(c(1.2,0.3),c(0.3,2.7)) ¦ cbind(c(1.2, 0.3), c(0.3, 2.7)) ¦ V <- 0.3 * Sigma
        np.array([[1.2, 0.3], [0.3, 2.7]]) ¦ Matrix([[6/5, 3/10], [3/10, 27/10]]) ¦ 0.3 .* [4 1;1 9]
        matrix([[1.2, 0.3],⏎        [0.3, 2.7]]) ¦ [[1.2 0.3] [0.3 2.7]] ¦ [1.2 0.3][0.3 2.7]
        ((1.2, 0.3), (0.3, 2.7)) ¦ {{1.2,0.3},{0.3,2.7}} ¦ (1.2, 0.3), (0.3, 2.7) ¦ {1.2,0.3;0.3,2.7}
        (1.2 0.3)⏎(0.3 2.7) ¦ [1.2, 0.3]; [0.3, 2.7] ¦ (1.2 0.3; 0.3 2.7) ¦ 1.2, 0.3; 0.3, 2.7
        1.2,0.3⏎0.3,2.7 ¦ 1.2;0.3⏎0.3;2.7 ¦ 1.2, 0.3,⏎0.3, 2.7 ¦ [1.2 0.3;⏎ 0.3 2.7] ¦ 1.2 0.3, 0.3 2.7
        [1.2 0.3; 0.3 2.7;] ¦ [1.2 0.3; 0.3 2.7]; ¦ 1.2 0.3 / 0.3 2.7 ¦ 1.2 0.3 | 0.3 2.7
        1.2,0.3 0.3,2.7 ¦ 1.2 0.3⏎⏎0.3 2.7 ¦ [⏎ [1.2, 0.3],⏎ [0.3, 2.7],⏎] ¦ [[1.2, 0.3]; [0.3, 2.7]]
        | 1.2 0.3 |⏎| 0.3 2.7 | ¦ | 1.2 | 0.3 |⏎| 0.3 | 2.7 | ¦ ⎡1.2  0.3⎤⏎⎢        ⎥⏎⎣0.3  2.7⎦
        | a | b |⏎|---|---|⏎| 1.2 | 0.3 |⏎| 0.3 | 2.7 | ¦ 1,2⇥0,3⏎0,3⇥2,7 ¦ 1,2;0,3⏎0,3;2,7
        y1  y2⏎y1 1.2 0.3⏎y2 0.3 2.7 ¦ ⇥days⇥mean height⏎days⇥1.2⇥0.3⏎mean height⇥0.3⇥2.7
        0    1⏎0  1.2  0.3⏎1  0.3  2.7 ¦ V1  V2⏎1 1.2 0.3⏎2 0.3 2.7 ¦ Covariance⏎1.2 0.3⏎0.3 2.7
        [,1] [,2] [1,] 1.2 0.3 [2,] 0.3 2.7 ¦ [,1] [,2]⏎y1  1.2  0.3⏎y2  0.3  2.7
        2×2 Matrix{Float64}:⏎ 1.2  0.3⏎ 0.3  2.7 ¦ ans =⏎⏎    1.2000    0.3000⏎    0.3000    2.7000
        [[1.2e+00 3.0e-01]⏎ [3.0e-01 2.7e+00]] ¦ [[1.2000000000000002, 0.30000000000000004], [0.3, 2.7]]
        0.3 Sigma ¦ 0.3*sigma ¦ 0.3 SIGMA ¦ 0.3∑ ¦ 0.3𝚺 ¦ 0.3σ ¦ .3Σ ¦ 0,3Σ ¦ Σ*0.3 ¦ Σ 0.3 ¦ Σ(0.3)
        3Σ/10 ¦ 3/10Σ ¦ 3/10 Σ ¦ (3/10)Σ ¦ 0.3 x Σ ¦ 0.3xΣ ¦ 0.3·Σ ¦ 0.3 × Σ ¦ 0.3 times Sigma ¦ h0 Σ
        0.3\Sigma ¦ 0.3 \cdot \boldsymbol{\Sigma} ¦ 0.3\,\mathbf\Sigma ¦ Σ/5 + Σ/10 ¦ 30% Σ
        0.3[4 1;1 9] ¦ 0.3 [4 1; 1 9] ¦ 0.3 x [4 1; 1 9] ¦ 0.3(4 1; 1 9) ¦ 0.3 [[4 1] [1 9]]
        0.3 * [4 1]⏎[1 9] ¦ [4 1; 1 9]*0.3 ¦ [12 3; 3 27]/10 ¦ [0.3*4 0.3*1; 0.3*1 0.3*9]
        [0.3(4) 0.3(1); 0.3(1) 0.3(9)] ¦ [6/5 3/10; 3/10 27/10] ¦ [1⅕ 0.3; 0.3 2.7]
        0.3 Sigma = [1.2 0.3; 0.3 2.7] ¦ 0,3Σ = [1.2 .3; .3 2.7] ¦ Cov = h0Σ =⏎0.3Σ = [1.2 .3; .3 2.7]
        Cov(ŷ₀) = h₀Σ = 0.3Σ = [1.2 0.3; 0.3 2.7] ¦ h0 = 0.3, so Cov = 0.3Σ ¦ h0 = 0.3⏎Cov = h0 Σ
        \operatorname{Cov}(\hat y_0) = \begin{pmatrix} 1.2 & 0.3 \\⏎ 0.3 & 2.7 \\⏎ \end{pmatrix}
        \left[\begin{array}{cc}1.2&0.3\\0.3&2.7\end{array}\right] ¦ 1.2 & 0.3 \\ 0.3 & 2.7
        \begin{bmatrix}⏎1.2 & 0.3 \\[2pt]⏎0.3 & 2.7⏎\end{bmatrix} ¦ ```⏎1.2 0.3⏎0.3 2.7⏎```
        \begin{pmatrix}1.2 & 0.3 \ 0.3 & 2.7\end{pmatrix} ¦ \begin{pmatrix}1{,}2&0{,}3\\0{,}3&2{,}7\end{pmatrix}
    """,
    ("two-outcome", "mean_cov", "incorrect"): """
        1.2 0.3 0.3 2.7 ¦ 0.3 ¦ 0.3 + Σ ¦ diag(1.2, 2.7) ¦ [2.7 0.3; 0.3 1.2] ¦ [1.2 0.3; 0 2.7] ¦ Σ
        [1 0; 0 3] ¦ [1.2 0.3 0; 0.3 2.7 0] ¦ 0.09Σ ¦ 0.3/Σ ¦ Σ/0.3
    """,
    ("two-outcome", "mean_cov", "unreadable"): r"""
        [1.2 0.3; 0.3] ¦ [[1.2, 0.3], [0.3, 2.7] ¦ [1.2 0.3; 0.3 ...] ¦ matrix(c(1.2,0.3,2.7),2,2)
        \begin{pmatrix}1.2 & 0.3 \\ 0.3 & 2.7 ¦ 0.3 Sigmund ¦ [a b; c d] ¦ 1.2⇥⇥0.3⏎0.3⇥2.7⇥
    """,
    ("two-outcome", "mean_cov", "dropped-intercept"): "0.1Σ ¦ [0.4 0.1; 0.1 0.9]",
    ("two-outcome", "prediction_cov", "correct"): """
        Σ + 0.3Σ ¦ (1 + 0.3) Σ ¦ (1 +0.3) [4 1; 1 9] ¦ (1+h0)Σ ¦ [4 1;1 9] + [1.2 .3;.3 2.7] ¦ 13Σ/10
    """,
    ("two-outcome", "prediction_cov", "added-identity"): "I + 0.3Σ ¦ 0.3Σ + diag(2) ¦ .3*Sigma + np.eye(2)",
    ("two-outcome", "prediction_cov", "sd-for-variance"): "[2.28 1.3; 1.3 3.42] ¦ [√5.2 1.3; 1.3 √11.7]",
    ("two-outcome", "prediction_cov", "forgot-inverse"): "16Σ ¦ [64 16; 16 144]",
    ("two-outcome", "prediction_cov", "incorrect"): "1 + 0.3Σ ¦ [5.2 1.3; 1.3 12] ¦ [6.2 1.3; 1.3 11.7]",
    ("intercept-only", "h0", "correct"): r"¼ ¦ 1/n ¦ 25% ¦ 4^-1 ¦ 4^(-1) ¦ 2^{-2} ¦ \frac14 ¦ (1/2)² ¦ 0,25",
    ("intercept-only", "h0", "incorrect"): "0.2 ¦ 0.26 ¦ -2^-2 ¦ 1/4^2",
    ("intercept-only", "mean_cov", "correct"): r"""
        ¼Σ ¦ 1/4Σ ¦ Σ/n ¦ \frac{\Sigma}{4} ¦ [1 ½; ½ 4] ¦ [1 1/2; 1/2 4] ¦ 1 \frac12 \\ \frac12 4
    """,
    ("intercept-only", "prediction_cov", "correct"): r"[5 2½; 2½ 20] ¦ 1¼Σ ¦ 1 1/4 Σ ¦ 5Σ/4 ¦ 5⇥2,5⏎2,5⇥20",
    ("plug-in", "df", "correct"): """
        6.0 ¦ 6. ¦ df = 6 ¦ ν = 6 ¦ n - p = 8 - 2 = 6 ¦ n-p ¦ 8-2 ¦ 8 -2 ¦ 8–2 ¦ 8—2 ¦ 8‑2 ¦ 6 df ¦ 6 d.f.
        6 degrees of freedom ¦ n = 8, p = 2, so df = 6
    """,
    ("plug-in", "df", "divided-by-n-minus-1"): "n - 1 ¦ 8−1",
    ("plug-in", "S", "correct"): r"""
        1/6 E ¦ (1/6)E ¦ E/(8-2) ¦ E/(n−p) ¦ \frac{1}{6}E ¦ ⅙E ¦ e/6 ¦ 1/6[24 6;6 36] ¦ Σ̂ = E/6
        n - p = 6, so S = E/6 ¦ [24/6 6/6; 6/6 36/6] ¦ 4,1;1,6 ¦ 4,1⏎1,6 ¦ [4,1],[1,6] ¦ 4,1 1,6 ¦ [[4. 1.]⏎ [1. 6.]]
    """,
    ("plug-in", "S", "unreadable"): "S ¦ E/ ¦ S = ",
    ("plug-in", "S", "divided-by-n-minus-1"): "E/7 ¦ [3.4286 0.8571; 0.8571 5.1429]",
    ("plug-in", "S", "sd-for-variance"): "[2 1; 1 2.449]",
    ("plug-in", "h0", "correct"): """
        9/20 ¦ 45% ¦ 0.25 -0.1 -0.1 +0.4 ¦ 0.25 + 2(2)(-0.05) + 4(0.10) ¦ .25 – .2 + .4 ¦ 0,25 -0,2 +0,4
        0.25 + 2 x 2 x -0.05 + 2² x 0.1 ¦ [1 2][0.25 -0.05; -0.05 0.10][1; 2] ¦ 0.15*1+0.15*2
        np.array([1,2]) @ np.array([[.25,-.05],[-.05,.1]]) @ np.array([1,2]) ¦ 0.44999999999999996
    """,
    ("plug-in", "h0", "forgot-inverse"): "57.8 ¦ 57.78 ¦ 520/9",
    ("plug-in", "h0", "dropped-intercept"): "0.4",
    ("plug-in", "mean_cov", "correct"): r"0.45 s ¦ 0.45\hat\Sigma ¦ 0.45E/6 ¦ 0.075E ¦ 0.45 \mathbf{S} ¦ h0*S",
    ("plug-in", "mean_cov", "divided-by-n-minus-1"): "[1.54 0.386; 0.386 2.31] ¦ 0.45[3.43 0.857; 0.857 5.14]",
    ("plug-in", "prediction_cov", "cross-term-once"): "1.55S ¦ [6.2 1.55; 1.55 9.3]",
    ("plug-in", "prediction_cov", "used-E-for-S"): "1.45E ¦ 1.45 E ¦ (1+0.45)E",
    ("plug-in", "prediction_cov", "incorrect"): "[5.8 1.5; 1.5 8.7] ¦ [5.8 1.4; 1.4 8.7] ¦ 1.45+S",
    ("multipliers", "prediction_multiplier", "correct"): "6/5 ¦ 1 1/5 ¦ 1⅕ ¦ 120% ¦ 1 + h0 ¦ 1 + h₀ = 1.2 ¦ 1,20",
    ("multipliers", "prediction_multiplier", "unreadable"): "1,200 ¦ 0.2 or 1.2",
    ("multipliers", "prediction_multiplier", "sd-for-variance"): "1.095 ¦ 1.10 ¦ sqrt(1.2)",
    ("nhanes-height", "fitted", "correct"): r"""
        64.58 ≈ 65 ¦ 64.57 in = 5 ft 4.57 in ¦ 64.581 ¦ 64.5803 ¦ 64.580285 ¦ 64,57 ¦ 64,6 ¦ 64.58 inches ¦ 64.57in ¦ 64.57 in. ¦ 64.58" ¦ 64.58″
        64.58'' ¦ 64.57\text{ inches} ¦ about 64.6 inches tall ¦ height ≈ 64.58 ¦ 64.5802... ¦ 1 ⏎64.58029
        5 ft 4.58 in ¦ 5'4.57" ¦ 5′ 4.6″ ¦ 5 feet, 4.58 inches ¦ 5 feet and 4.6 inches ¦ 164 cm ¦ 1.64 m
        5.38 ft ¦ 34.39 + 1.93*15 + 1.23 ¦ 34.39+1.93x15+1.23 ¦ 34.39 + 28.95 + 1.23 = 64.57 inches
        34.39 + 1.67(0) + 1.93(15) + .21(0) + .89(0) + 1.23(1) + .34(0) ¦ 34,39 + 1,93·15 + 1,23
        \widehat{\textrm{Height}}_i = 64.57 ¦ 64.58 (inches) ¦ 64.58 inches (5 ft 4.58 in) ¦ 64.57 Inches
    """,
    ("nhanes-height", "fitted", "incorrect"): """
        64.2 ≈ 65 ¦ 64.5 ¦ 64.56 ¦ 64 ¦ 63.58 ¦ 65.58 ¦ 5'4" ¦ 5 ft 4.5 in ¦ 64.57 cm ¦ 63.34 ¦ 64.582 ¦ 5 ft 4½ in
    """,
    ("nhanes-height", "fitted", "dropped-intercept"): "30.2 ¦ 30.181755 ¦ 1.93(15) + 1.23",
    ("formulas", "mean_cov", "correct"): r"""
        h₀Σ ¦ h0Σ ¦ Σh0 ¦ h_0 \Sigma ¦ h_{0}\cdot\Sigma ¦ h0 x Sigma ¦ h0 sigma ¦ H0*SIGMA ¦ h0∑ ¦ hoΣ
        h0Sigma ¦ h0 ⊗ Σ ¦ Σ x0 (X'X)^-1 x0' ¦ x0(X’X)⁻¹x0’Σ ¦ x0(X′X)^(-1)x0′ Σ ¦ x0(X'X)-1x0'Σ
        x0 (XtX)^-1 x0t Σ ¦ x0(XTX)-1x0TΣ ¦ x0 (x'x)^-1 x0' Σ ¦ x_0 (X^t X)^{-1} x_0^t \Sigma
        x0' (X'X)^-1 x0 Σ ¦ x₀ᵀ(XᵀX)⁻¹x₀Σ ¦ (t(x0) %*% solve(crossprod(X)) %*% x0) * Sigma
        (x0 @ np.linalg.inv(X.T @ X) @ x0.T) * Sigma ¦ x0 @ inv(X.T@X) @ x0 * Sigma
        x0*inv(X'*X)*x0'*Sigma ¦ x0.dot(np.linalg.inv(X.T.dot(X))).dot(x0.T) * Sigma
        drop(x0 %*% solve(t(X) %*% X, t(x0))) * Sigma ¦ x0 (X'X)**-1 x0' Sigma
        $\mathbf{x}_0(\mathbf{X}^{\mathsf T}\mathbf{X})^{-1}\mathbf{x}_0^{\intercal}\boldsymbol{\Sigma}$
        \{x_0(X^\prime X)^{-1}x_0^\prime\}\Sigma ¦ Cov(ŷ₀) = h₀Σ ¦ x0 (X'X)^-1 X'X (X'X)^-1 x0' Σ
        h0Σ where h0 = x0(X'X)^-1x0' ¦ h₀Σ, h₀ = x₀(XᵀX)⁻¹x₀ᵀ ¦ cΣ, with c = x0 inv(X'X) x0'
        h0Σ, where Σ is the error covariance ¦ x(X'X)^-1 x' Σ
        h0 Σ = x0 (X'X)^-1 x0' Σ ¦ x_0^T (X^TX)^{-1} x_0 \Sigma ¦ x0^{\mathrm{T}}(X^{T}X)^{-1}x0\Sigma
    """,
    ("formulas", "mean_cov", "incorrect"): """
        Σ ¦ h0 ¦ h0 S ¦ h0²Σ ¦ Σ/n ¦ Σ/h0 ¦ h0 + Σ ¦ x0 (X'X)^-1 x0 Σ ¦ x0 (XX')^-1 x0' Σ ¦ (X'X)^-1 Σ
        x0 x0' Σ ¦ sqrt(h0) Σ ¦ h0 Σ² ¦ x0 Σ x0' ¦ 0.3Σ
    """,
    ("formulas", "mean_cov", "forgot-inverse"): "x0' X'X x0 Σ ¦ h0Σ where h0 = x0 X'X x0'",
    ("formulas", "mean_cov", "unreadable"): "h0 * ¦ x0(X'X ¦ it depends ¦ mean ¦ is ¦ h0Σ or (1+h0)Σ ¦ me",
    ("formulas", "prediction_cov", "correct"): r"""
        Σ(1+h0) ¦ (h0 + 1) Sigma ¦ Σ+h₀Σ ¦ Sigma +h0 Sigma ¦ \Sigma + h_0\Sigma ¦ {1 + h0}Σ ¦ (1+h0)*Σ.
        Σ[1 + x0'(X'X)^-1 x0] ¦ \bigl(1+h_0\bigr)\Sigma ¦ (I + h0 I)Σ ¦ (1 + h_0) \times \Sigma
    """,
    ("formulas", "prediction_cov", "incorrect"): "1 + h0Σ ¦ (I + h0)Σ ¦ 1 + h0 ¦ 2h0Σ ¦ (1+h0)²Σ ¦ Σ + h0",
    ("formulas", "prediction_cov", "added-identity"): "h₀Σ + I ¦ I_q + x0'(X'X)^-1 x0 Σ",
    ("formulas", "line_mean_var", "correct"): r"""
        σ²/n + σ²(x₀ − x̄)²/Sxx ¦ sigma**2*(1/n+(x0-x_bar)**2/S_xx) ¦ σ²[1/n + (x̄ − x₀)²/Sₓₓ]
        \frac{\sigma^2}{n}+\frac{\sigma^2(x_d-\overline{x})^2}{S_{xx}} ¦ σ2(1/n + (x0−x̄)2/Sxx)
        sigma2*(1/n + (x - xbar)^2/SXX) ¦ σ²(Sxx + n(x0 - xbar)²)/(n Sxx) ¦ σ²(n⁻¹ + (x* - x bar)²/SSx)
        σ²(1/n + (x0 - x̄)²/Σ(xᵢ - x̄)²) ¦ sigma^2*(1/n + (x0-mean(x))^2/sum((x-mean(x))^2))
        \sigma^2\left[\frac1n+\frac{(x_0-\bar x)^2}{\sum_{i=1}^n (x_i-\bar x)^2}\right] ¦ σ² h0
        σ² g, where g = 1/n + (x0-xbar)^2/Sxx ¦ Var(ŷ) = σ²(1/n + (x0-xbar)(x0-xbar)/Sxx)
        (σ sqrt(1/n + (x0-xbar)^2/Sxx))^2 ¦ sigma squared (1/n + (x0 - xbar) squared/Sxx)
    """,
    ("formulas", "line_mean_var", "incorrect"): """
        σ²/n ¦ σ(1/n + (x0-xbar)²/Sxx) ¦ σ² 1/n + (x0-xbar)²/Sxx ¦ σ²(1/n + (x0+xbar)²/Sxx)
        s²(1/n + (x0-xbar)²/Sxx) ¦ σ²(1/n + (x0-xbar)²/Sxx²) ¦ σ²(1/n + x0-xbar²/Sxx)
    """,
    ("formulas", "line_prediction_var", "sd-for-variance"): r"""
        σ√(1 + 1/n + (x0-xbar)²/Sxx) ¦ \sqrt{\sigma^2(1+1/n+(x_0-\bar x)^2/S_{xx})}
        σ(1 + 1/n + (x0-xbar)²/Sxx)^0.5
    """,
    ("formulas", "line_prediction_var", "dropped-intercept"): "σ²(1 + (x0-xbar)²/Sxx)",
}  # fmt: skip


def outcome(problem, part, typed):
    marked = check(problem, part, typed)
    assert marked.mistake is None or marked.verdict == "incorrect"
    return marked.mistake or marked.verdict


def answers(listed):
    pieces = (piece.strip() for line in listed.splitlines() for piece in line.split("¦"))
    return [piece.replace("⏎", "\n").replace("⇥", "\t") for piece in pieces if piece]


def test_every_sample_gets_its_verdict_and_mistake():
    rows = [json.loads(line) for line in SAMPLES]
    got = {(r["part"], r["typed"]): outcome(r["problem"], r["part"], r["typed"]) for r in rows}
    assert len(rows) == 128
    assert got == {(r["part"], r["typed"]): r.get("mistake", r["verdict"]) for r in rows}


@pytest.mark.parametrize(("problem", "part", "expected"), TYPED)
def test_ways_of_typing(problem, part, expected):
    got = {
        typed: outcome(problem, part, typed) for typed in answers(TYPED[problem, part, expected])
    }
    assert {typed: found for typed, found in got.items() if found != expected} == {}


@pytest.mark.parametrize("space", ["\xa0", "\u2009", "\u202f", "\u3000", " \u200b", "  "])
def test_any_space_parts_entries(space):
    assert (
        outcome("two-outcome", "mean_cov", "[1.2 0.3; 0.3 2.7] ".replace(" ", space)) == "correct"
    )


@pytest.mark.parametrize("dash", "-−‐‑‒–—﹣－")
def test_any_dash_is_a_minus(dash):
    assert outcome("plug-in", "h0", f"0.65 {dash} 0.2") == "correct"
