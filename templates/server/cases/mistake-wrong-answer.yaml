why: The server is repaired, and the answer names the right port in place of the wrong one.
answers: { 1: [80] }
fails: [1]
mentions: [2 attempts are left]
