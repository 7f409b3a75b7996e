"""From cells to values: IDs, numbers, weights, times and conditions."""
