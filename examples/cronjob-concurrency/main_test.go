package main

func Example() {
	main()
	// Output:
	// concurrencyPolicy: Allow
	// 00:01:00 Created job report-15778081
	// 00:02:00 Created job report-15778082
	// 00:02:32 Saw completed job: report-15778081, condition: Complete
	// 00:03:00 Created job report-15778083
	// NAME              STATUS     COMPLETIONS   DURATION   AGE
	// report-15778081   Complete   1/1           92s        2m15s
	// report-15778082   Running    0/1           75s        75s
	// report-15778083   Running    0/1           15s        15s
	//
	// concurrencyPolicy: Forbid
	// 00:01:00 Created job report-15778081
	// 00:02:00 Not starting job because prior execution is running and concurrency policy is Forbid
	// 00:02:32 Saw completed job: report-15778081, condition: Complete
	// 00:02:32 Created job report-15778082
	// 00:03:00 Not starting job because prior execution is running and concurrency policy is Forbid
	// NAME              STATUS     COMPLETIONS   DURATION   AGE
	// report-15778081   Complete   1/1           92s        2m15s
	// report-15778082   Running    0/1           43s        43s
	//
	// concurrencyPolicy: Replace
	// 00:01:00 Created job report-15778081
	// 00:02:00 Deleted job report-15778081
	// 00:02:00 Created job report-15778082
	// 00:03:00 Deleted job report-15778082
	// 00:03:00 Created job report-15778083
	// NAME              STATUS    COMPLETIONS   DURATION   AGE
	// report-15778083   Running   0/1           15s        15s
}
