// Package concurrency holds only tests, which are meant for the race detector.
// They use one cluster from many goroutines through every interface at once, and
// check that no goroutine outlives a cluster, a server or a sweep.
package concurrency
