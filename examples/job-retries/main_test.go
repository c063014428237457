package main

func Example() {
	main()
	// Output:
	// The default backoffLimit of 6 leaves room for a fourth attempt.
	//      0s  SuccessfulCreate      0 of 1 active, 0 succeeded, 0 failed
	//      7s  BackOff               failure 1 in a row costs 10 s
	//     16s  SuccessfulCreate      0 of 1 active, 0 succeeded, 1 failed
	//     23s  BackOff               failure 2 in a row costs 20 s
	//     42s  SuccessfulCreate      0 of 1 active, 0 succeeded, 2 failed
	//     49s  BackOff               failure 3 in a row costs 40 s
	//   1m28s  SuccessfulCreate      0 of 1 active, 0 succeeded, 3 failed
	//   1m31s  SuccessCriteriaMet    1 succeeded of the 1 needed, and no pod is active
	//   1m31s  Completed             1 succeeded, and no pod still runs
	// NAME     STATUS     COMPLETIONS   DURATION   AGE
	// import   Complete   1/1           91s        5m
	//
	// A backoffLimit of 1 allows one retry.
	//      0s  SuccessfulCreate      0 of 1 active, 0 succeeded, 0 failed
	//      7s  BackOff               failure 1 in a row costs 10 s
	//     16s  SuccessfulCreate      0 of 1 active, 0 succeeded, 1 failed
	//     23s  FailureTarget         failure 2 is over the backoffLimit of 1
	//     23s  BackoffLimitExceeded  2 failed, and no pod still runs
	// NAME     STATUS   COMPLETIONS   DURATION   AGE
	// import   Failed   0/1           5m         5m
	//
	// A deadline counts the delays too, and does not wait for the retries that are left.
	//      0s  SuccessfulCreate      0 of 1 active, 0 succeeded, 0 failed
	//      7s  BackOff               failure 1 in a row costs 10 s
	//     16s  SuccessfulCreate      0 of 1 active, 0 succeeded, 1 failed
	//     23s  BackOff               failure 2 in a row costs 20 s
	//     42s  SuccessfulCreate      0 of 1 active, 0 succeeded, 2 failed
	//     49s  BackOff               failure 3 in a row costs 40 s
	//    1m0s  FailureTarget         activeDeadlineSeconds is 60
	//    1m0s  DeadlineExceeded      3 failed, and no pod still runs
	// NAME     STATUS   COMPLETIONS   DURATION   AGE
	// import   Failed   0/1           5m         5m
}
