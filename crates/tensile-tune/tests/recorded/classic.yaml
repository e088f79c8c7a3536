# Sweeps that reach the late rules often. `classic.txt` has upstream's verdicts on a spread of them.
BenchmarkProblems:
  - - {OperationType: GEMM, DataType: h, HighPrecisionAccumulate: true, TransposeA: true, TransposeB: false, Batched: true}
    - BenchmarkCommonParameters: &common
        - KernelLanguage: [Assembly]
        - PrefetchGlobalRead: [0, 1, 2]
        - LdsPadA: [-1, 0, 4]
        - LdsPadB: [-1, 8]
        - MaxOccupancy: [4, 40]
        - GlobalSplitU: [1, 2]
        - GlobalSplitUAlgorithm: [SingleBuffer, MultipleBuffer]
        - NumLoadsCoalescedA: [1, -1]
        - WaveSeparateGlobalReadB: [0, 1]
      ForkParameters: &half
        - MatrixInstruction:
            - [16, 16, 16, 1, 1, 2, 2, 2, 2]
            - [16, 16, 16, 1, 1, 4, 3, 4, 1]
            - [16, 16, 4, 4, 2, 2, 1, 1, 2]
            - [16, 16, 4, 4, 1, 4, 1, 1, 1]
            - [32, 32, 8, 1, 1, 4, 2, 2, 2]
            - [4, 4, 4, 16, 4, 2, 1, 2, 1]
        - DepthU: [32, 48, 64, 128]
        - TransposeLDS: [0, 1]
        - LocalReadVectorWidth: [-1, 4]
        - VectorWidth: [-1, 1, 2]
        - LdsBlockSizePerPadA: [-1, 0, 128]
        - ScheduleIterAlg: [3, 2]
        - 1LDSBuffer: [-1, 0, 1]
        - StoreRemapVectorWidth: [0, -1, 4]
      BenchmarkFinalParameters: &sizes
        - ProblemSizes: [Exact: [256, 256, 1, 256]]
  - - {OperationType: GEMM, DataType: h, HighPrecisionAccumulate: true, TransposeA: false, TransposeB: false, Batched: true}
    - {BenchmarkCommonParameters: *common, ForkParameters: *half, BenchmarkFinalParameters: *sizes}
  - - {OperationType: GEMM, DataType: s, TransposeA: true, TransposeB: true, Batched: true}
    - BenchmarkCommonParameters: *common
      ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 2, 2, 2, 1], [32, 32, 1, 2, 2, 1, 1, 1, 2], [16, 16, 4, 1, 1, 4, 4, 1, 1]]
        - WorkGroup: [[16, 16, 1], [16, 4, 2]]
        - DepthU: [8, 16, 32]
        - PrefetchLocalRead: [0, 1, 3, 5]
        - TransposeLDS: [0, 1]
        - LocalReadVectorWidth: [-1, 2]
        - InnerUnroll: [1, 2]
        - SourceSwap: [false, true]
        - VectorWidth: [-1, 2]
      BenchmarkFinalParameters: *sizes
  - - {OperationType: GEMM, DataType: d, TransposeA: true, TransposeB: true, Batched: true}
    - BenchmarkCommonParameters: *common
      ForkParameters:
        - KernelLanguage: [Assembly, Source]
        - ThreadTile: [[2, 2], [4, 6], [8, 4]]
        - WorkGroup: [[16, 16, 1], [8, 8, 2]]
        - DepthU: [4, 8, 16]
        - VectorWidth: [-1, 1]
        - GlobalReadVectorWidth: [-1, 1, 2]
        - BufferLoad: [true, false]
        - AssertFree1ElementMultiple: [1, 2]
      BenchmarkFinalParameters: *sizes
  # Direct loads into the LDS.
  - - {OperationType: GEMM, DataType: h, HighPrecisionAccumulate: true, TransposeA: false, TransposeB: false, Batched: true}
    - BenchmarkCommonParameters: &direct
        - KernelLanguage: [Assembly]
        - ScheduleIterAlg: [3]
        - TransposeLDS: [1]
        - AssertFree0ElementMultiple: [4]
      ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 2, 2], [16, 16, 16, 1, 1, 3, 4, 4, 1], [32, 32, 4, 2, 1, 2, 1, 2, 1]]
        - DirectToLdsA: [false, true]
        - DirectToLdsB: [true, false]
        - DepthU: [32, 64]
        - GlobalReadVectorWidth: [2, 4]
        - PrefetchGlobalRead: [1, 2]
        - PrefetchLocalRead: [0, 1]
        - AssertSummationElementMultiple: [2, 64]
        - UnrollIncIsDepthU: [0, 1]
        - GlobalSplitU: [1, 2]
        - ThreadSeparateGlobalReadB: [0, 2]
        - WaveSeparateGlobalReadA: [0, 1]
        - 1LDSBuffer: [0, -1]
      BenchmarkFinalParameters: *sizes
  # Direct loads into registers, beside those of half a double into the LDS.
  - - {OperationType: GEMM, DataType: d, TransposeA: false, TransposeB: true, Batched: true}
    - ForkParameters:
        - KernelLanguage: [Assembly]
        - ScheduleIterAlg: [3]
        - MatrixInstruction: [[16, 16, 4, 1, 1, 2, 4, 4, 1], [16, 16, 4, 1, 1, 2, 2, 1, 1], [16, 16, 4, 1, 1, 4, 2, 1, 2]]
        - DirectToVgprA: [false, true]
        - DirectToVgprB: [false, true]
        - DirectToLdsB: [false, true]
        - DepthU: [8, 16]
        - SourceSwap: [true]
        - VectorWidth: [1, 2]
        - LocalReadVectorWidth: [-1, 2]
        - GlobalLoadVectorWidthB: [-1, 2]
        - PrefetchGlobalRead: [1, 2]
        - PrefetchLocalRead: [1, 5]
        - AssertSummationElementMultiple: [1, 16]
        - FractionalLoad: [0, 1]
        - LdsPadA: [-1, 2]
      BenchmarkFinalParameters: *sizes
  # Direct loads into registers along K, and a split LDS.
  - - {OperationType: GEMM, DataType: h, HighPrecisionAccumulate: true, TransposeA: true, TransposeB: false, Batched: true}
    - BenchmarkCommonParameters: *direct
      ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 4, 4, 1], [32, 32, 8, 1, 1, 1, 2, 2, 1], [16, 16, 16, 1, 1, 4, 2, 1, 1]]
        - DirectToVgprA: [false, true]
        - DepthULdsDivisor: [1, 2]
        - DepthU: [32, 64, 128]
        - GlobalReadVectorWidth: [4, 8]
        - LocalReadVectorWidth: [-1, 8]
        - VectorWidth: [1, 2]
        - PrefetchLocalRead: [1, 3, 5]
        - ThreadSeparateGlobalReadB: [0, 1]
      BenchmarkFinalParameters: *sizes
  # Fractional loads, and dot products.
  - - {OperationType: GEMM, DataType: h, HighPrecisionAccumulate: true, TransposeA: false, TransposeB: false, Batched: true}
    - ForkParameters:
        - KernelLanguage: [Assembly]
        - FractionalLoad: [1]
        - ThreadTile: [[2, 2], [4, 6], [6, 4], [8, 8]]
        - WorkGroup: [[16, 16, 1], [8, 8, 1], [16, 4, 2]]
        - DepthU: [4, 8, 16, 24, 32]
        - VectorWidth: [-1, 2]
        - GlobalReadVectorWidth: [-1, 2, 6, 8]
        - AssertFree0ElementMultiple: [1, 8]
        - InnerUnroll: [1, 2]
        - LocalDotLayout: [1, 2]
      BenchmarkFinalParameters: *sizes
LibraryLogic: {ArchitectureName: gfx90a}
