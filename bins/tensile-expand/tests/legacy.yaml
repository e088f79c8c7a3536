# Double-precision GEMM for the MI100, in the dialect of ROCm 5.0: fork, thin out, join, finish.
GlobalParameters:
  MinimumRequiredVersion: 4.4.0
  NumElementsToValidate: 0

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: d
      TransposeA: True
      TransposeB: False
      Batched: True

    - InitialSolutionParameters:
      BenchmarkCommonParameters:
        - ProblemSizes:
            - Exact: [2048, 2048, 1, 2048]
        - KernelLanguage: [Assembly]
        - PrefetchLocalRead: [0, 1]
      ForkParameters:
        - ThreadTile: [[4, 4], [4, 8], [8, 4]]
        - WorkGroup: [[16, 16, 1], [16, 8, 1], [8, 16, 1]]
      BenchmarkForkParameters:
        - DepthU: [4, 8, 16]
      JoinParameters:
        - MacroTile
      BenchmarkJoinParameters:
        - WorkGroupMapping: [1, 8]
      BenchmarkFinalParameters:
        - ProblemSizes:
            - Range: [[512, 512, 4096], 0, [1], [2048]]
