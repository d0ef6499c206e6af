"""Score terms on themes with scikit-learn. The argument is an archive whose first terms are seeds.

Each learner is fitted once without each fold. A seed gets the score of the fit that left it out,
and any other term the mean of all fits.
"""

import json
import sys
import time

import numpy as np
from scipy import sparse
from sklearn.ensemble import AdaBoostClassifier
from sklearn.preprocessing import normalize
from sklearn.svm import SVC, LinearSVC

given = np.load(sys.argv[1])
labels, folds, kernel = given["labels"], given["folds"], given["kernel"].astype(float)
ones = np.ones(len(given["indices"]), np.float32)
bags = sparse.csr_matrix((ones, given["indices"], given["indptr"]), shape=given["shape"])
unit_bags, seconds = normalize(bags), {}


def scores(name, learner, inputs):
    """`inputs` gives, for the rows of the training seeds, their features and those of all terms."""
    found, seconds[name] = np.zeros((bags.shape[0], labels.shape[1])), 0
    for fold in np.unique(folds):
        kept, left_out = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        training, everything = inputs(kept)
        for theme, wanted in enumerate(labels[kept].T):
            started = time.process_time()
            learner.fit(training, wanted)
            seconds[name] += time.process_time() - started
            own = learner.decision_function(everything)
            found[left_out, theme] = own[left_out]
            found[len(labels) :, theme] += own[len(labels) :] / (folds.max() + 1)
    return found.round(5).tolist()


booster = AdaBoostClassifier(n_estimators=int(given["rounds"]), random_state=0)
# Trees are fitted on columns, so that they need not convert the bags each time.
found = {"adaboost": [scores("adaboost", booster, lambda rows: (bags[rows].tocsc(), bags))]}
found["linear"] = [
    scores("linear", LinearSVC(class_weight=weight, C=c), lambda x: (unit_bags[x], unit_bags))
    for weight in ("balanced", None)
    for c in (0.03, 0.1, 0.3)
]
found["kernel"] = [
    scores("kernel", SVC(kernel="precomputed", C=c), lambda x: (kernel[x][:, x], kernel[:, x]))
    for c in (0.3, 1, 3)
]
print(json.dumps(found | {"seconds": seconds["adaboost"]}))
