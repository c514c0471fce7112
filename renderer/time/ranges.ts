export * from '../../app/time/ranges';
