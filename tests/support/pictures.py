"""Compares what two builds drew."""

import numpy


def share_that_differs(first, second, levels=2):
    """Of the pixels of two PIL images."""
    gap = numpy.abs(numpy.asarray(first.convert("RGB"), int) - numpy.asarray(second.convert("RGB"), int))
    return (gap.max(axis=2) > levels).mean()
