package main

func Example() {
	main()
	// Output:
	// No probe      answers for 255 s, is ready and does not for 45 s, restarts 0 times
	// Readiness     answers for 249 s, is ready and does not for  0 s, restarts 0 times
	// And liveness  answers for   0 s, is ready and does not for  0 s, restarts 5 times
	// And startup   answers for 251 s, is ready and does not for  0 s, restarts 0 times
}
