"""What every kind of question uses: checked derivations, the solver for facts, recorded working and its digits."""
