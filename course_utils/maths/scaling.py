"""Putting predictors on one scale."""

import numpy as np


def standardize(X_train: np.ndarray, X_test: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Both arrays, minus each column's training mean, over its training sample sd (n − 1)."""
    if np.any(np.ptp(X_train, axis=0) == 0):
        raise ValueError("A column is constant on the training rows, so it has no scale. Drop it.")
    mean = X_train.mean(axis=0)
    sd = X_train.std(axis=0, ddof=1)
    return (X_train - mean) / sd, (X_test - mean) / sd


def spread(X: np.ndarray, ddof: int = 0) -> np.ndarray:
    """Each column's sd. A constant column's is infinite, so that dividing by it gives zeros."""
    return np.where(np.ptp(X, axis=0) > 0, X.std(axis=0, ddof=ddof), np.inf)
