namespace: labhub
name: site
version: 1.0.0
readme: README.md
authors:
  - Lab learner
