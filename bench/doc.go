// Package bench holds Throng's benchmarks and the plain Go yardsticks that they are measured
// against. Each is named Benchmark<Name>/n=<n> and reports ns/entity. Workers follow -cpu; pass it
// one value a run. docs/performance.md describes the workloads.
package bench
