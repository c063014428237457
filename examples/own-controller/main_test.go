package main

func Example() {
	main()
	// Output:
	// ADDED web-684d568ffc-w4xqs map[mode:fast]
	// ADDED web-7cc96f596-n79t4 map[mode:careful]
	// MODIFIED web-684d568ffc-w4xqs map[mode:fast]
	// DELETED web-684d568ffc-w4xqs map[mode:fast]
}
