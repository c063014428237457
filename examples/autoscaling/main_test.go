package main

func Example() {
	main()
	// Output:
	// A day. At night the minimum holds, and at the peak the maximum:
	// 03:00  2 pods at 300m each ##
	// 06:00  2 pods at 300m each ##
	// 09:00  5 pods at 460m each #####
	// 12:00  8 pods at 500m each ########
	// 15:00 11 pods at 500m each ###########
	// 18:00 12 pods at 583m each ############
	// 21:00  8 pods at 475m each ########
	// 00:00  2 pods at 300m each ##
	//
	// A spike of two minutes. Pods double every 15 s, and stay for 5 minutes after it:
	// 01:00:15 New size: 4; reason: cpu resource utilization (percentage of request) above target
	// 01:00:30 New size: 8; reason: cpu resource utilization (percentage of request) above target
	// 01:00:45 New size: 10; reason: cpu resource utilization (percentage of request) above target
	// 01:06:45 New size: 2; reason: All metrics below target
}
