// A Pi 5's GPIO header with the standard wiring on it, since Debian's kernels have no simulated chip.
//   insmod header.ko number=15   makes it /dev/gpiochip15, behind chips that are not the header
//   parameters/held              the keys that are down: bit 8 * row + column
//   parameters/high              the pins that are driven high: bit N for GPIO N
#include <linux/gpio/driver.h>
#include <linux/module.h>

static const int rows[] = {12, 13, 16, 17, 19, 20}, first_column = 4, columns = 8;
static struct gpio_chip chips[16];
static unsigned int number;
static unsigned long held, high, outputs, pulled_up;
module_param(number, uint, 0444);
module_param(held, ulong, 0644);
module_param(high, ulong, 0444);

static int get(struct gpio_chip *chip, unsigned int pin)
{
	unsigned int column = pin - first_column;

	if (test_bit(pin, &outputs))
		return test_bit(pin, &high);
	for (int row = 0; column < columns && row < ARRAY_SIZE(rows); row++)
		if (test_bit(columns * row + column, &held) && test_bit(rows[row], &outputs) && !test_bit(rows[row], &high))
			return 0;
	return test_bit(pin, &pulled_up);
}

static void set(struct gpio_chip *chip, unsigned int pin, int level)
{
	assign_bit(pin, &high, level);
}

static int input(struct gpio_chip *chip, unsigned int pin)
{
	clear_bit(pin, &outputs);
	clear_bit(pin, &high);
	return 0;
}

static int output(struct gpio_chip *chip, unsigned int pin, int level)
{
	set_bit(pin, &outputs);
	set(chip, pin, level);
	return 0;
}

static int configure(struct gpio_chip *chip, unsigned int pin, unsigned long config)
{
	enum pin_config_param wanted = pinconf_to_config_param(config);

	if (wanted != PIN_CONFIG_BIAS_PULL_UP && wanted != PIN_CONFIG_BIAS_PULL_DOWN && wanted != PIN_CONFIG_BIAS_DISABLE)
		return -ENOTSUPP;
	assign_bit(pin, &pulled_up, wanted == PIN_CONFIG_BIAS_PULL_UP);
	return 0;
}

static void remove_chips(unsigned int count)
{
	while (count--)
		gpiochip_remove(&chips[count]);
}

static int __init plug_in(void)
{
	if (number >= ARRAY_SIZE(chips))
		return -EINVAL;
	for (int n = 0; n < number; n++)
		chips[n] = (struct gpio_chip){.label = "gpio-brcmstb", .base = -1, .ngpio = 4};
	chips[number] = (struct gpio_chip){
		.label = "pinctrl-rp1", .base = -1, .ngpio = 54, .owner = THIS_MODULE,
		.get = get, .set = set, .direction_input = input, .direction_output = output, .set_config = configure,
	};
	for (int n = 0; n <= number; n++) {
		int error = gpiochip_add_data(&chips[n], NULL);

		if (error) {
			remove_chips(n);
			return error;
		}
	}
	return 0;
}

static void __exit unplug(void)
{
	remove_chips(number + 1);
}

module_init(plug_in);
module_exit(unplug);
MODULE_DESCRIPTION("A simulated Raspberry Pi header with a key matrix");
MODULE_LICENSE("GPL");
