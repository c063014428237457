package main

func Example() {
	main()
	// Output:
	// {type: RollingUpdate}
	//   available each second: [8 8 8 8 8 8]
	// {type: Recreate, rollingUpdate: null}
	//   available each second: [0 0 0]
}
