#include "extensions.h"

#include "element.h"
#include "shapes.h"

#include <float.h>

static double complex get(const operation *op, size_t operand, size_t position) {
    return element_get(op->operand[operand], op->components, position * (size_t)op->step[operand]);
}

static void set(const operation *op, size_t operand, size_t position, double complex value) {
    element_set(op->operand[operand], op->components, position * (size_t)op->step[operand], value);
}

/* OpenBLAS on Arm rescales its running sum again and again, and so rounds more often than the bound
   allows a reference to. Scaling once by a power of two is exact. */
void extension_nrm2(const operation *op) {
    double largest = 0;
    for (size_t i = 0; i < op->setting[SIZE_N]; i++)
        largest = fmax(largest, fmax(fabs(creal(get(op, 1, i))), fabs(cimag(get(op, 1, i)))));
    int exponent = largest > 0 && isfinite(largest) ? MAX(ilogb(largest), DBL_MIN_EXP) : 0;
    double scale = ldexp(1, -exponent), sum = 0;
    for (size_t i = 0; i < op->setting[SIZE_N]; i++) {
        double real = creal(get(op, 1, i)) * scale, imaginary = cimag(get(op, 1, i)) * scale;
        sum += real * real + imaginary * imaginary;
    }
    *op->operand[0] = ldexp(sqrt(sum), exponent);
}

/* z = alpha x y + beta z, element by element */
void extension_had(const operation *op) {
    for (size_t i = 0; i < op->setting[SIZE_N]; i++)
        set(op, 2, i, op->alpha * get(op, 0, i) * get(op, 1, i) + op->beta * get(op, 2, i));
}

/* The patch matrix has a row for each channel and kernel element, and a column for each output
   position. This gives the pixel that one of its entries copies, or false for one in the padding.
 */
static bool pixel_of(const operation *op, size_t entry, size_t *pixel) {
    const size_t *size = op->setting;
    shape output = shape_convolved(op->call);
    size_t positions = output.rows * output.columns, window = terms_window(op->call);
    size_t position = entry % positions, tap = entry / positions % window;
    size_t channel = entry / positions / window;
    if (size[KERNEL_MODE] == CONVOLUTION)
        tap = window - 1 - tap;
    size_t y = position / output.columns * size[STRIDE_H] + tap / size[KERNEL_W] * size[DILATION_H];
    size_t x = position % output.columns * size[STRIDE_W] + tap % size[KERNEL_W] * size[DILATION_W];
    if (y < size[PAD_H] || y >= size[PAD_H] + size[HEIGHT] || x < size[PAD_W] ||
        x >= size[PAD_W] + size[WIDTH])
        return false;
    *pixel = (channel * size[HEIGHT] + y - size[PAD_H]) * size[WIDTH] + x - size[PAD_W];
    return true;
}

void extension_im2col(const operation *op) {
    size_t entries = shape_patches(op->call).rows, pixel = 0;
    for (size_t entry = 0; entry < entries; entry++)
        set(op, 1, entry, pixel_of(op, entry, &pixel) ? get(op, 0, pixel) : 0);
}

/* The adjoint of IM2COL, added to the image. */
void extension_col2im(const operation *op) {
    size_t entries = shape_patches(op->call).rows, pixel = 0;
    for (size_t entry = 0; entry < entries; entry++)
        if (pixel_of(op, entry, &pixel))
            set(op, 1, pixel, get(op, 1, pixel) + get(op, 0, entry));
}

/* A row of a patch matrix, without its entries in the padding. */
typedef struct {
    size_t count, *positions, *pixels;
} patch_row;

static void add_scaled_row(double *map, const patch_row *row, const double *image, double weight) {
    for (size_t i = 0; i < row->count; i++)
        map[row->positions[i]] += image[row->pixels[i]] * weight;
}

/* For each image, the filters times its patch matrix. The result starts as zeros. */
void extension_convgemm(const operation *op) {
    const size_t *size = op->setting;
    size_t patch = terms_patch(op->call), positions = shape_patches(op->call).rows / patch,
           pixels = size[CHANNELS] * size[HEIGHT] * size[WIDTH];
    g_autofree size_t *indices = g_new(size_t, 2 * positions);
    for (size_t tap = 0; tap < patch; tap++) {
        patch_row row = {.positions = indices, .pixels = indices + positions};
        for (size_t position = 0; position < positions; position++)
            if (pixel_of(op, tap * positions + position, &row.pixels[row.count]))
                row.positions[row.count++] = position;
        for (size_t map = 0; map < size[BATCH_COUNT] * size[NUM_KERNELS]; map++)
            add_scaled_row(op->operand[2] + map * positions, &row,
                           op->operand[0] + map / size[NUM_KERNELS] * pixels,
                           op->operand[1][map % size[NUM_KERNELS] * patch + tap]);
    }
}
