# Sweeps that reach the late rules often. `lite-2024.txt` has upstream's verdicts on a spread of them.
BenchmarkProblems:
  - - {OperationType: GEMM, DataType: h, HighPrecisionAccumulate: true, TransposeA: true, TransposeB: false, Batched: true}
    - BenchmarkCommonParameters: &common
        - PrefetchGlobalRead: [0, 1, 2]
        - PrefetchLocalRead: [0, 1, 2]
        - LdsPadA: [-1, 0, 4]
        - MaxOccupancy: [4, 40]
        - GlobalSplitU: [1, 2]
        - NumLoadsCoalescedA: [1, -1]
        - 1LDSBuffer: [-1, 0, 1]
        - ClusterLocalRead: [0, 1]
        - SourceSwap: [false, true]
        - StaggerU: [0]
      ForkParameters: &half
        - MatrixInstruction:
            - [16, 16, 16, 1, 1, 2, 2, 2, 2]
            - [16, 16, 16, 1, 1, 4, 3, 4, 1]
            - [16, 16, 16, 1, 1, 3, 8, 1, 1]
            - [16, 16, 4, 4, 2, 2, 1, 1, 2]
            - [32, 32, 8, 1, 1, 4, 2, 2, 2]
            - [4, 4, 4, 16, 4, 2, 1, 2, 1]
        - DepthU: [32, 48, 64, 128]
        - TransposeLDS: [-1, 0, 2]
        - VectorWidthA: [-1, 1]
        - VectorWidthB: [-1, 1]
        - GlobalReadVectorWidthA: [-1, 2, 8]
        - LdsBlockSizePerPadA: [-1, 0, 128]
        - WaveSeparateGlobalReadA: [0, 1, 2]
        - ScheduleIterAlg: [3, 2]
      BenchmarkFinalParameters: &sizes
        - ProblemSizes: [Exact: [256, 256, 1, 256]]
  - - {OperationType: GEMM, DataType: h, HighPrecisionAccumulate: true, TransposeA: false, TransposeB: true, Batched: true}
    - {BenchmarkCommonParameters: *common, ForkParameters: *half, BenchmarkFinalParameters: *sizes}
  - - {OperationType: GEMM, DataType: s, TransposeA: false, TransposeB: false, Batched: true}
    - BenchmarkCommonParameters: *common
      ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 2, 2, 2, 1], [32, 32, 2, 1, 1, 1, 2, 1, 2], [16, 16, 4, 1, 1, 4, 4, 1, 1]]
        - WorkGroup: [[16, 16, 1], [16, 4, 2]]
        - DepthU: [16, 32, 64]
        - LocalReadVectorWidth: [-1, 1]
        - VectorWidthA: [1]
        - VectorWidthB: [1]
        - GlobalReadVectorWidthA: [1]
        - GlobalReadVectorWidthB: [1, -1]
        - DirectToLds: [0, 1]
        - StoreRemapVectorWidth: [0, -1, 4]
      BenchmarkFinalParameters: *sizes
  - - {OperationType: GEMM, DataType: b, HighPrecisionAccumulate: true, TransposeA: false, TransposeB: false, Batched: true}
    - BenchmarkCommonParameters: *common
      ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 4, 2, 4, 1], [16, 16, 16, 1, 1, 2, 4, 1, 1], [32, 32, 8, 1, 1, 2, 2, 1, 2]]
        - DepthU: [32, 64, 128]
        - DirectToVgprA: [false, true]
        - DirectToVgprB: [false, true]
        - GlobalReadVectorWidthA: [2, 4]
        - AssertFree0ElementMultiple: [1, 4]
      BenchmarkFinalParameters: *sizes
LibraryLogic: {ArchitectureName: gfx942}
