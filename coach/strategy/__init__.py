"""What holds for a set of rules: charts, indices, the house edge and the calculator."""
